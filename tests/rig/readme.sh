#!/usr/bin/env bash
# Runs the README's two commands on a fresh clone, in a clean Debian with only Python added.
# Usage, as root in a git clone: tests/rig/readme.sh bookworm|trixie [OPTIONS FOR ./test]
# shellcheck source=tests/rig/roots.sh
source "$(dirname "$0")/roots.sh"
isolate "$@"

clean_root "${1:?name a Debian release}" "$(dpkg --print-architecture)"
rm -rf "$clean-readme"
cp -a "$clean" "$clean-readme"
use_root "$clean-readme"
add_packages python3
git -C "$checkout" archive --prefix=overtable/ HEAD | tar -C "$root" -x

inside python3 - <<'END'
import subprocess, urllib.request
run = ["./run", "--host", "127.0.0.1", "--port", "0"]
with subprocess.Popen(run, cwd="/overtable", stdout=subprocess.PIPE, text=True) as demo:
    try:
        link = next(line for line in demo.stdout if "#gm=" in line).split()[-1]
        assert b"<title>Overtable" in urllib.request.urlopen(link).read()
    finally:
        demo.terminate()
print("./run serves the demo")
END
inside env --chdir=/overtable ./test "${@:2}"
echo "Passed: $1"
