#!/usr/bin/env bash
# usage: build_scripts/test-windows.sh [CTEST OPTION]...
#
# Builds fragplay and its tests for Windows, and runs them under Wine, except those of tests/not-under-wine.txt.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source build_scripts/packages.sh
source build_scripts/wine.sh
install_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${WINE_PACKAGES[@]}"

build_scripts/libraries.sh windows tests
build_scripts/static-build.sh windows -DFRAGPLAY_TESTS=ON
build_scripts/build.sh -DFRAGPLAY_TESTS=ON -DFRAGPLAY_WERROR=ON
build_scripts/players.sh windows
rm -rf build/windows/players
cp -r build/players build/windows

excluded=$(grep -v -e '^#' -e '^$' tests/not-under-wine.txt | paste -s -d '|')
ctest=(ctest --output-on-failure --no-tests=error -E "$excluded")
use_wine build/wine
export WINEPATH=$PWD/build/libraries/windows/bin

# Wine reaches Vulkan only through a display. Notepad keeps its services running: one that a test had started would hold
# that test's output open.
# shellcheck disable=SC2016 # The inner shell expands it.
xvfb-run --auto-servernum sh -c 'wine notepad >/dev/null 2>&1 & xdotool search --sync --name Notepad >/dev/null && "$@"' sh \
  "${ctest[@]}" --test-dir build/windows --parallel "$(nproc)" "$@"
wineserver --kill || true

# Each of these has a display of its own, and so needs a server of its own.
TESTED_FRAGPLAY=$PWD/tests/viewer/under-wine.sh WINDOWS_FRAGPLAY=$PWD/build/windows/fragplay.exe \
  "${ctest[@]}" --test-dir build -R '^viewer\.|^player.Player.RunsOnWindows' "$@"
