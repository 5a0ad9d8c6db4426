#!/usr/bin/env bash
# Boots arm64 Debian in qemu, installs this checkout's package, and uses it as a GM would.
# Usage, as root on amd64, with the project's venv active: tests/rig/boot.sh [PACKAGE.deb]
# shellcheck source=tests/rig/roots.sh
source "$(dirname "$0")/roots.sh"

[ -f "$roots/machine/disk.img" ] || "$rig/boot/image.sh"
package=${1:-$("$checkout/systemd/build-package.sh" bookworm arm64 -o "$roots/packages")}
package=$(realpath "$package")
cd "$checkout"
exec python -u -m tests.rig.boot.evening "$roots/machine" "$package"
