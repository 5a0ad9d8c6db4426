#!/usr/bin/env bash
# Makes the machine that boot.sh starts, in $ROOTS/machine: arm64 Debian Bookworm with the parts of
# Raspberry Pi OS that matter to the kit, two simulated Wi-Fi radios and a simulated GPIO header.
# shellcheck source=tests/rig/roots.sh
source "$(dirname "$0")/../roots.sh"
isolate "$@"
guest=$roots/guest tools=$roots/cross-compiler machine=$roots/machine

# The guest has no network, so the kit's dependencies are installed here.
make_guest() {
  emulate_arm64
  rm -rf "$guest.part"
  mmdebstrap --mode=root --variant=apt --arch=arm64 --skip=check/qemu --dpkgopt=force-unsafe-io \
    --hook-dir=/usr/share/mmdebstrap/hooks/merged-usr \
    --include=systemd-sysv,udev,kmod,iproute2,iw,network-manager,wpasupplicant,dnsmasq-base \
    --include=python3,python3-numpy,libzbar0,avahi-daemon,dbus,polkitd bookworm "$guest.part"
  mv "$guest.part" "$guest"
}

# Debian's kernel has no gpio-sim, so it is built from the kernel's source.
make_kernel() {
  clean_root bookworm amd64
  [ -d "$tools" ] || cp -a "$clean" "$tools"
  use_root "$tools"
  inside dpkg --add-architecture arm64
  add_packages gcc-aarch64-linux-gnu make linux-kbuild-6.1 xz-utils kmod cpio
  inside bash -euo pipefail <<'END'
rm -rf /kernel && mkdir -p /kernel/module && cd /kernel
version=$(apt-cache depends linux-image-arm64:arm64 | grep -o '6\.1\.0-[0-9]*-arm64' | head -1)
apt-get download -qq "linux-image-$version:arm64" "linux-headers-$version:arm64" \
  "linux-headers-${version%arm64}common" linux-source-6.1 busybox-static:arm64 2>/dev/null
for package in linux-headers*.deb; do dpkg-deb --fsys-tarfile "$package" | tar -C / -x ./usr/src; done
dpkg-deb -x linux-image*.deb image
dpkg-deb -x busybox*.deb initrd
dpkg-deb -x linux-source*.deb source
tar -xf source/usr/src/linux-source-6.1.tar.xz --occurrence --transform 's|.*/||' -C module \
  linux-source-6.1/{drivers/gpio/{gpio-sim.c,gpiolib.h},kernel/irq/irq_sim.c}
sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' module/irq_sim.c # not exported
echo 'obj-m := gpio-sim.o irq_sim.o' >module/Kbuild
echo 'MODULE_LICENSE("GPL");' | sed '1i #include <linux/module.h>' >>module/irq_sim.c
make -s -C "/usr/src/linux-headers-$version" M=/kernel/module ARCH=arm64 CROSS_COMPILE=aarch64-linux-gnu-
install -D -t "image/lib/modules/$version/extra" module/*.ko
depmod -b image "$version"

mkdir -p initrd/{dev,root}
{
  echo '#!/bin/busybox sh'
  modprobe -d image -S "$version" --show-depends -a virtio_pci virtio_blk crc32c_generic ext4 |
    awk '$1 == "insmod" && !seen[$2]++ { print $2 }' | while read -r module; do
    cp "$module" initrd/
    echo "busybox insmod /${module##*/}"
  done
  echo 'busybox mount -t devtmpfs dev /dev && busybox mount -t ext4 /dev/vda /root'
  echo 'exec busybox switch_root /root /sbin/init'
} >initrd/init
chmod +x initrd/init
(cd initrd && find . | cpio --quiet -o -H newc) >initrd.img
cp "image/boot/vmlinuz-$version" vmlinuz
END
}

configure_guest() {
  cp -a "$tools/kernel/image/lib/modules" "$guest/usr/lib/"
  cp -r "$rig/boot/guest/." "$guest/"
  echo overtable >"$guest/etc/hostname"
  : >"$guest/etc/machine-id"
  python3 -m pip install --quiet --upgrade --no-compile --target "$guest/usr/lib/python3/dist-packages" \
    --only-binary=:all: --platform manylinux_2_34_aarch64 --python-version 3.11 lgpio
  systemctl --quiet --root "$guest" enable rig-shell.socket rig-network.service
  systemctl --quiet --root "$guest" mask serial-getty@ttyAMA0.service getty.target apt-daily{,-upgrade}.timer
}

# qemu's own device tree, with a Pi 4's name and revision and its GPIO chip's label.
make_device_tree() {
  qemu-system-aarch64 -machine "virt,dumpdtb=$machine/qemu.dtb" -cpu cortex-a72 -m 2G -display none -nic none
  dtc -q -I dtb "$machine/qemu.dtb" | cat - "$rig/boot/pi.dts" | dtc -q -o "$machine/pi.dtb"
}

mkdir -p "$machine"
[ -d "$guest" ] || make_guest
[ -f "$tools/kernel/vmlinuz" ] || make_kernel
configure_guest
make_device_tree
cp "$tools"/kernel/{vmlinuz,initrd.img} "$machine/"
mkfs.ext4 -q -F -d "$guest" "$machine/disk.img" 4G
