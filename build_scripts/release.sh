#!/usr/bin/env bash
# usage: build_scripts/release.sh
#
# Writes build/release: an archive and a .deb for Linux, and a zip and an installer for Windows. Then it tries each.
# They need a glibc as new as this system's, so run it on Debian 12.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source build_scripts/packages.sh
source build_scripts/toolchains.sh
install_packages nsis
install_emscripten

release=$PWD/build/release work=$PWD/build/release-work
rm -rf "$release" "$work"
mkdir -p "$release" "$work"

build_scripts/static-build.sh windows
build_scripts/static-build.sh linux
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc) cmake --build build/linux --target windows_players >&2
rm -rf build/windows/players
cp -r build/linux/players build/windows

cpack --config build/linux/CPackConfig.cmake -G 'TXZ;DEB' -B "$work" >/dev/null
cpack --config build/windows/CPackConfig.cmake -B "$work" >/dev/null
mv "$work"/*.{tar.xz,deb,zip} "$release"

files=$work/windows
cmake --install build/windows --strip --prefix "$files" >/dev/null
# shellcheck disable=SC2016 # It is NSIS's variable.
find "$files" -mindepth 1 -depth \( -type d -printf RMDir -o -printf Delete \) -printf ' "$INSTDIR/%P"\n' |
  tr / '\134' >"$files.removal.nsh"
version=$(build/linux/fragplay --version | cut -d ' ' -f 2)
makensis -V2 -WX -DFILES="$files" -DVERSION="$version" -DOUTPUT="$release/fragplay-$version-setup.exe" build_scripts/installer.nsi
rm -r "$work"

build_scripts/test-release.sh
ls -l "$release"
