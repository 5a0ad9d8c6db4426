#!/usr/bin/env bash
# Removes the package, its options and its user. Games and settings are kept.
set -euo pipefail
data=/var/lib/overtable

if [ $# -gt 0 ] || [ "$(id -u)" != 0 ]; then
  echo "Usage: sudo $0" >&2
  exit 1
fi

dpkg --purge overtable
# The user's number may be given to somebody else.
[ ! -d $data ] || chown -R root: $data
! id overtable >/dev/null 2>&1 || userdel overtable
echo "Overtable is removed. Its games and settings are still in $data."
