#!/bin/bash
# usage: build_scripts/players.sh [linux|windows|web]...
#
# Builds the players that `fragplay pack` needs for programs and web pages into build/players/; by default, those for
# Linux. The others are cross-compiled, by MinGW-w64 and Emscripten.
set -euo pipefail
cd "$(dirname "$0")/.."

targets=()
for system in "${@:-linux}"; do
  if [[ ! $system =~ ^(linux|windows|web)$ ]]; then
    echo "usage: $0 [linux|windows|web]..." >&2
    exit 2
  fi
  targets+=("${system}_players")
done

source build_scripts/packages.sh
source build_scripts/toolchains.sh
install_packages "${BUILD_PACKAGES[@]}"
[[ ${targets[*]} != *windows* ]] || use_cross_compiler windows
[[ ${targets[*]} != *web* ]] || install_emscripten
build_scripts/sources.sh
cmake -B build -DFRAGPLAY_PLAYER_SOURCES="$PWD/build/sources" >/dev/null
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc) cmake --build build --target "${targets[@]}"
