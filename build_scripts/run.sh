#!/usr/bin/env bash
# usage: build_scripts/run.sh [ARGUMENT]...
#
# Installs what is missing, builds build/fragplay and runs it. With no arguments and no display, it renders a picture.
set -euo pipefail
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
"$root/build_scripts/build.sh"

if [ $# -eq 0 ] && [ -z "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
  "$root/build/fragplay" render "$root/shaders/gallery/dunes.glsl" --time 10 -o "$root/build/dunes.png"
  echo "There is no display, so a gallery shader was rendered to $root/build/dunes.png"
else
  exec "$root/build/fragplay" "$@"
fi
