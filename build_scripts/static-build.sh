#!/usr/bin/env bash
# usage: build_scripts/static-build.sh linux|windows [CMAKE OPTION]...
#
# Builds fragplay into build/linux or build/windows, on the libraries of sources.txt in place of the system's.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source build_scripts/packages.sh
source build_scripts/wine.sh

system=${1:-}
build_scripts/libraries.sh "$system"
shift
if [ "$system" = windows ]; then
  install_packages "${WINE_PACKAGES[@]}"
  use_wine build/wine # The build runs a program of its own, to pack the gallery.
  set -- --toolchain "$PWD/build_scripts/cmake/mingw.cmake" "$@"
fi
cmake -B "build/$system" -G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DFRAGPLAY_RELEASE=ON \
  -DFRAGPLAY_WERROR=ON -DCMAKE_PREFIX_PATH="$PWD/build/libraries/$system" -Wno-unused-cli "$@" >/dev/null
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc) cmake --build "build/$system" >&2
