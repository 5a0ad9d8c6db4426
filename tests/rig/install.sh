#!/usr/bin/env bash
# In a clean Debian: installs release 0.1.0, upgrades it by the package and by install.sh, removes
# it, and uses the kit in between.
# Usage, as root in a git clone: tests/rig/install.sh bookworm|trixie [amd64|arm64] [EARLIER.deb]
# shellcheck source=tests/rig/roots.sh
source "$(dirname "$0")/roots.sh"
isolate "$@"
suite=${1:?name a Debian release} arch=${2:-$(dpkg --print-architecture)}
data=/var/lib/overtable released=92343e6 fixture=$checkout/tests/fixtures/data-folder-v2

step() { echo "--- $(date +%T) $*"; }
apt() { inside env DEBIAN_FRONTEND=noninteractive apt-get -y -qq "$@" >"$root/tmp/apt.log" 2>&1 || fail "$(cat "$root/tmp/apt.log")"; }
play() { inside /usr/bin/python3 /src/tests/rig/installed_kit.py; }
allowed() { # polkit is only asked: there is no logind here
  # shellcheck disable=SC2016
  inside setpriv --reuid="$1" sh -c 'pkcheck --action-id "org.freedesktop.login1.$0" --process $$ && :' "$2" &>/dev/null
}
traces() { inside find /etc /opt /usr -iname '*overtable*'; }
options() { cat "$root"/etc/overtable/* "$root"/etc/NetworkManager/system-connections/* "$root$data/settings.toml" | grep -v ^uuid; }

clean_root "$suite" "$arch"
rm -rf "$clean-install"
cp -a "$clean" "$clean-install"
use_root "$clean-install"
# A Pi has these already.
inside groupadd --system gpio
add_packages network-manager
cp "$fixture"/photos/*.jpg "$root/var/dice.jpg"
package=/var/tmp/$(basename "$("$checkout/systemd/build-package.sh" "$suite" "$arch" -o "$root/var/tmp")")

step "Bad options"
for bad in --port=0 --port=65536 --port --camera=webcam --hotspot-password=short --hotspot-name=café --colour; do
  if said=$(inside /src/systemd/install.sh "$bad" 2>&1); then fail "$bad was taken"; fi
  [[ $said == "install.sh: ${bad%=*} "* ]] || fail "$bad: $said"
done
if inside setpriv --reuid=nobody /src/systemd/install.sh 2>/dev/null; then fail "it ran without root"; fi
[ -z "$(traces)" ] || fail "a refusal left $(traces)"

step "Release 0.1.0, with games in progress"
git -C "$checkout" archive --prefix=released/ $released | tar -C "$root" -x
inside env PIP_NO_COMPILE=1 /released/systemd/install.sh --port 8080 --camera=usb:1 --hotspot-name "Ann's \"table\"; 2"
cp -r "$fixture/." "$root$data"
before=$(options)

step "The package over it"
apt install "$package"
[ "$(options)" = "$before" ] || fail "the options changed"
[ "$(inside find /opt/overtable /usr/local/bin /etc/polkit-1 ! -type d)" = /opt/overtable/uninstall.sh ] || fail "0.1.0 was left"
[[ $(readlink "$root"/etc/systemd/system/multi-user.target.wants/overtable.service) == */lib/* ]] || fail "the old unit"
[ "$(inside id -Gn overtable | tr ' ' '\n' | sort | xargs)" = "gpio overtable systemd-journal video" ] || fail "the user's groups"
[ "$(inside systemctl is-enabled overtable overtable-hotspot avahi-daemon | uniq)" = enabled ] || fail "not enabled"
inside systemd-analyze verify --recursive-errors=no overtable.service overtable-hotspot.service
inside /usr/lib/overtable/bin/python -c '
import cv2, numpy
assert numpy.__file__.startswith("/usr/lib/python3/"), numpy.__file__
print("numpy", numpy.__version__, "from apt, OpenCV", cv2.__version__)'
inside overtable read /var/dice.jpg | grep "dice:" || fail "the picture was not read"
inside overtable print table -o /tmp/table.pdf | grep ":8080/" || fail "the join code's port"
inside overtable deck export heroes -o /tmp/heroes.csv
sed -i 's/Birchkin/Oakenkin/' "$root/tmp/heroes.csv"
inside overtable deck import --replace /tmp/heroes.csv
[ "$(inside find $data -type f -printf '%u\n' | uniq)" = overtable ] || fail "the imported cards' owner"
play

step "The polkit rule"
mkdir -p "$root/run/dbus"
inside dbus-daemon --system --fork
inside /usr/lib/polkit-1/polkitd --no-debug &
for _ in {1..60}; do if allowed root reboot; then break; else sleep 1; fi; done
allowed overtable power-off || fail "the kit may not shut down"
allowed overtable power-off-multiple-sessions || fail "the kit may not shut down while somebody is logged in"
if allowed overtable reboot || allowed nobody power-off; then fail "the rule allows too much"; fi

step "An install.sh that fails"
if inside env PIP_NO_INDEX=1 /src/systemd/install.sh --port 81 >/dev/null 2>&1; then fail "pip's failure was missed"; fi
[ "$(options)" = "$before" ] || fail "the options changed"
inside overtable read /var/dice.jpg | grep "dice:" || fail "the old kit was broken"
# The package was built by another Python, whose pip chose the dependencies.
inside /usr/lib/overtable/bin/python -m pip check

step "install.sh over the package"
inside /src/systemd/install.sh --camera none
[ "$(options)" = "${before/usb:1/none}" ] || fail "the options: $(options)"
play
inside overtable-setup --no-hotspot
[ -z "$(inside find /etc/overtable /etc/NetworkManager -name '*hotspot*')" ] || fail "the hotspot was left"

step "Remove, install again, upgrade, and uninstall"
games=$(inside sha256sum $data/overtable.db)
apt remove overtable
[ ! -e "$root/usr/lib/overtable" ] || fail "the program was left"
cp "${3:-$root$package}" "$root/var/tmp/earlier.deb"
apt install /var/tmp/earlier.deb
apt install "$package"
diff <(inside dpkg-deb --info "$package" md5sums) "$root/var/lib/dpkg/info/overtable.md5sums" || fail "the earlier package stayed"
[ -z "$(inside dpkg --verify overtable)" ] || fail "the upgrade left files wrong"
grep -q PORT=8080 "$root/etc/overtable/environment" || fail "the options were lost"
inside /opt/overtable/uninstall.sh
[ -z "$(traces)" ] || fail "left behind: $(traces)"
if inside id overtable 2>/dev/null; then fail "the user was left"; fi
[ "$(inside sha256sum $data/overtable.db)" = "$games" ] || fail "the games changed"
step "Passed: $suite $arch"
