#!/bin/bash
# usage: build_scripts/players.sh [linux|windows]...
#
# Builds the standalone players that `fragplay pack --exe` needs into build/players/; by default, those for Linux.
# Those for Windows are cross-compiled by MinGW-w64.
set -euo pipefail
cd "$(dirname "$0")/.."

targets=()
for system in "${@:-linux}"; do
  if [[ $system != linux && $system != windows ]]; then
    echo "usage: $0 [linux|windows]..." >&2
    exit 2
  fi
  targets+=("${system}_players")
done

source build_scripts/packages.sh
source build_scripts/toolchains.sh
install_packages "${BUILD_PACKAGES[@]}"
[[ ${targets[*]} != *windows* ]] || use_cross_compiler windows
build_scripts/sources.sh
cmake -B build -DFRAGPLAY_PLAYER_SOURCES="$PWD/build/sources" >/dev/null
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc) cmake --build build --target "${targets[@]}"
