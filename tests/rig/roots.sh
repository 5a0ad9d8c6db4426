# shellcheck shell=bash
# Sourced by the rigs. Needs root and mmdebstrap; for arm64 on a PC, qemu-user-static and Linux 6.7.
set -euo pipefail
rig=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=$(cd "$rig/../.." && pwd)
roots=${ROOTS:-/var/tmp/overtable-roots}

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Runs the calling script again in namespaces of its own, so that no mount, emulator or process
# outlives it. Users keep their numbers, but root has no power over this machine's kernel.
isolate() {
  [ -z "${RIG_ISOLATED:-}" ] || return 0
  unshare --user sleep 60 &
  local holder=$! users
  until [ "$(readlink /proc/$holder/ns/user)" != "$(readlink /proc/$$/ns/user)" ]; do sleep 0.1; done
  echo "0 0 65536" | tee /proc/$holder/uid_map /proc/$holder/gid_map >/dev/null
  exec {users}</proc/$holder/ns/user
  kill $holder
  RIG_ISOLATED=1 exec nsenter --user=/proc/self/fd/$users \
    unshare --mount --uts --pid --fork --kill-child --mount-proc bash "$0" "$@"
}

emulate_arm64() {
  mount -t binfmt_misc binfmt_misc /proc/sys/fs/binfmt_misc
  cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
}

# clean_root SUITE ARCH: sets $clean to a minimal Debian, which is made once and never changed.
clean_root() {
  clean=$roots/$1-$2
  [ "$2" = "$(dpkg --print-architecture)" ] || emulate_arm64
  [ ! -d "$clean" ] || return 0
  rm -rf "$clean.part"
  mkdir -p "$roots"
  mmdebstrap --mode=root --variant=minbase --arch="$2" --skip=check/qemu \
    --include=systemd,ca-certificates --dpkgopt=force-unsafe-io "$1" "$clean.part"
  mv "$clean.part" "$clean"
}

# use_root FOLDER: `inside` then runs a command there, with the checkout at /src, read-only.
use_root() {
  root=$1
  mkdir -p "$root/src" "$root/dev/shm"
  mount -t proc proc "$root/proc"
  mount -t tmpfs tmpfs "$root/run"
  for name in null zero random urandom tty; do
    touch "$root/dev/$name"
    mount --bind "/dev/$name" "$root/dev/$name"
  done
  mount -t tmpfs tmpfs "$root/dev/shm"
  mount --bind -o ro "$checkout" "$root/src"
  printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin "$root/usr/sbin/policy-rc.d" # no daemons
  cp /etc/resolv.conf "$root/etc/"
  cp /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/this-machine.crt"
}

add_packages() {
  inside apt-get update -qq
  inside env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" \
    >"$root/tmp/apt.log" 2>&1 || fail "$(cat "$root/tmp/apt.log")"
}

inside() {
  env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 HOME=/root \
    PIP_CERT=/etc/ssl/this-machine.crt chroot "$root" "$@"
}
