#!/usr/bin/env bash
# Runs the real picamera2 on libcamera's virtual camera, through the kit's camera code.
# Usage, as root: tests/rig/camera.sh [PYTEST OPTIONS]
# shellcheck source=tests/rig/roots.sh
source "$(dirname "$0")/roots.sh"
isolate "$@"

clean_root trixie "$(dpkg --print-architecture)"
[ -d "$roots/camera" ] || cp -a "$clean" "$roots/camera"
use_root "$roots/camera"

if [ ! -x "$root/opt/venv/bin/pip" ]; then
  # Trixie's own libcamera, 0.4, stalls at random.
  sed -n 's/ trixie / trixie-backports /p' "$root/etc/apt/sources.list" >"$root/etc/apt/sources.list.d/backports.list"
  add_packages python3-libcamera/trixie-backports libcamera-ipa/trixie-backports \
    python3-numpy python3-prctl python3-venv libzbar0
  inside python3 -m venv --system-site-packages /opt/venv
fi
mapfile -t needs < <(inside python3 -c '
import tomllib
print(*tomllib.load(open("/src/pyproject.toml", "rb"))["project"]["dependencies"], sep="\n")')
pip=(inside /opt/venv/bin/pip install --quiet --no-compile)
"${pip[@]}" "${needs[@]}" pytest pytest-xdist av piexif simplejpeg videodev2
"${pip[@]}" --no-deps "picamera2==${PICAMERA2:-0.3.38}"

python=(inside env --chdir=/src PYTHONPATH=/src/tests/rig/shim:/src OPENBLAS_NUM_THREADS=1
  PYTHONPYCACHEPREFIX=/var/cache/python LIBCAMERA_LOG_LEVELS='*:FATAL' /opt/venv/bin/python)
"${python[@]}" -m tests.rig.camera_cost
"${python[@]}" -m pytest --noconftest -p no:cacheprovider -v tests/rig/virtual_camera.py "$@"
