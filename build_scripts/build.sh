#!/usr/bin/env bash
# usage: build_scripts/build.sh [CMAKE OPTION]...
#
# Installs what is missing and builds build/fragplay, with the standalone players for Linux.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source build_scripts/packages.sh
install_packages "${BUILD_PACKAGES[@]}" "${RUN_PACKAGES[@]}"

if ! build_scripts/sources.sh; then
  echo "Going on without the standalone players, which only \`pack --exe\` needs." >&2
fi

# Each target as one file builds about twice as fast from cold.
if [ ! -f build/CMakeCache.txt ]; then
  echo "Building fragplay; the first time takes a few minutes." >&2
  set -- -G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 "$@"
fi
cmake -B build -DFRAGPLAY_PLAYER_SOURCES="$PWD/build/sources" "$@" >/dev/null
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc) cmake --build build >&2
