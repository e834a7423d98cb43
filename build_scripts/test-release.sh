#!/usr/bin/env bash
# usage: build_scripts/test-release.sh
#
# Unpacks or installs each file of build/release on a bare system, where it must play, render and pack.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source build_scripts/packages.sh
source build_scripts/roots.sh
source build_scripts/wine.sh
install_packages "${WINE_PACKAGES[@]}" unzip weston
[ -n "${OWN_SCREEN:-}" ] || OWN_SCREEN=1 exec xvfb-run --auto-servernum --server-args='-screen 0 800x600x24' build_scripts/test-release.sh

release=$PWD/build/release shader=$PWD/shaders/gallery/aurora.glsl root=$PWD/build/roots/release
scene=(--backend cpu --size 320x180 --time 5)
expected=$PWD/build/release-picture.png
build/linux/fragplay render "$shader" "${scene[@]}" -o "$expected"
build/linux/fragplay pack "$shader" -o "$expected.html"

fail() { echo "$*" >&2 && exit 1; }

# usage: try NAME FOLDER PROGRAM DEMO
# `run` starts a program in FOLDER. DEMO is the packed program that this system runs. All pictures must be the expected one, to the byte.
try() {
  local folder=$2 program=$3 edition picture
  cp "$shader" "$folder/nörth.glsl"
  run "$program" nörth.glsl "${scene[@]}" --scale 1 --pause --screenshot_and_close
  run "$program" render nörth.glsl "${scene[@]}" -o rendered.png
  for edition in --gpu-only --exe; do
    run "$program" pack nörth.glsl "$edition" --target linux -o demo
    run "$program" pack nörth.glsl "$edition" --target windows -o demo.exe
  done
  run "$program" pack nörth.glsl -o demo.html
  cmp "$folder/demo.html" "$expected.html" || fail "$1: demo.html is not the expected page"
  run "./$4" "${scene[@]}" --frames 2
  run "./$4" "${scene[@]}" -o packed.png
  for picture in Aurora-1 rendered packed; do
    cmp "$folder/$picture.png" "$expected" || fail "$1: $picture.png is not the expected picture"
  done
  rm -f "$folder"/{nörth.glsl,*.png,demo,demo.exe,demo.html}
  echo "$1 plays, renders and packs."
}

# usage: has_notices FOLDER
has_notices() {
  for library in glfw glslang inter openexr shaderc; do [ -s "$1/licences/$library.txt" ] || fail "$1 lacks $library's licence"; done
}

# usage: prepare_root SUITE MMDEBSTRAP_OPTION...
prepare_root() {
  make_root "$root" "$@"
  as_root install -d -o "$(id -u)" "$root/work" "$root/work/desktop"
  cp "$XAUTHORITY" "$root/work/desktop/Xauthority"
}

# The X server is reached through its abstract socket.
desktop=(DISPLAY="$DISPLAY" XAUTHORITY=/work/desktop/Xauthority)
run() { in_root "$root" "${desktop[@]}" "$@"; }

for suite in bookworm trixie; do
  prepare_root "$suite" --variant=apt
  cp "$release"/*.deb "$root/work/fragplay.deb"
  run sh -c 'apt-get update -qq && apt-get install -y -qq --no-install-recommends ./fragplay.deb' >/dev/null 2>&1 ||
    fail "The .deb does not install on $suite"
  has_notices "$root/usr/share/doc/fragplay"
  try "The .deb on $suite" "$root/work" fragplay demo
done

prepare_root bookworm --variant=extract --include=libc6,libx11-6
tar -xf "$release"/*linux*.tar.xz --strip-components=1 -C "$root/work"
has_notices "$root/work/share/doc/fragplay"
try "The Linux archive, with only glibc and X11," "$root/work" bin/fragplay demo

prepare_root trixie --variant=extract --include=libc6,libwayland-client0,libwayland-cursor0,libwayland-egl1,libxkbcommon0
tar -xf "$release"/*linux*.tar.xz --strip-components=1 -C "$root/work"
as_root ln -sfn usr/lib "$root/lib" && as_root ln -sfn usr/lib64 "$root/lib64"
runtime=$root/work/desktop
chmod 700 "$runtime"
XDG_RUNTIME_DIR=$runtime weston --backend=x11-backend.so --use-pixman --no-config --socket=wayland >/dev/null 2>&1 &
weston=$!
until [ -S "$runtime/wayland" ]; do kill -0 "$weston" && sleep 0.1; done
desktop=(XDG_RUNTIME_DIR=/work/desktop WAYLAND_DISPLAY=wayland)
try "The Linux archive, with only glibc and Wayland," "$root/work" bin/fragplay demo
kill "$weston" && wait "$weston"
remove_root "$root"

use_wine "$root"
folder="$root/drive_c/my shaders"
mkdir "$folder"
run() { (cd "$folder" && wine "$@"); }
unzip -q "$release"/*windows*.zip -d "$root/drive_c/unzipped"
has_notices "$root"/drive_c/unzipped/*
try "The Windows zip" "$folder" "$root"/drive_c/unzipped/*/fragplay.com demo.exe

users_classes() {
  wine reg query 'HKCU\Software' /s | grep ^HKEY | grep -v Wine | sort
  wine reg query 'HKCU\Software\Classes' /s
}
wine reg add 'HKCU\Software\Classes\.glsl' /ve /d another.editor /f >/dev/null
# Every Windows has these, but not a fresh Wine.
for key in 'App Paths' Uninstall; do wine reg add "HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\$key" /f >/dev/null; done
before=$(users_classes)
wine "$release"/*setup.exe /S
installed=$(dirname "$(find "$root/drive_c/users" -name uninstall.exe)")
has_notices "$installed"
try "The Windows installer" "$folder" "$installed/fragplay.exe" demo.exe
users_classes | grep -q another.editor || fail "The installer has taken .glsl from another program"

# What a double click does. Wine's own shell does not read the user's types.
default_of() { wine reg query "HKCU\\Software\\Classes\\$1" /ve | sed -n 's/.*REG_SZ *//p' | tr -d '\r'; }
opener=$(default_of "$(default_of .frag)\\shell\\open\\command")
cp "$shader" "$folder/clicked.frag"
echo "${opener/\%1/C:\\my shaders\\clicked.frag}" >"$folder/click.bat"
run cmd /c click.bat >/dev/null 2>&1 &
for _ in {1..300}; do if grep -qs clicked.frag "$root"/drive_c/users/*/AppData/Local/fragplay/recent.txt; then break; else sleep 0.1; fi; done
grep -q clicked.frag "$root"/drive_c/users/*/AppData/Local/fragplay/recent.txt || fail "A .frag file does not open in fragplay"
wine taskkill /im fragplay.exe /f >/dev/null

wine "$installed/uninstall.exe" /S
wineserver --wait
[ ! -e "$installed" ] || fail "The uninstaller has left $(ls -R "$installed")"
[ -z "$(find "$root/drive_c" -name 'fragplay.lnk')" ] || fail "The uninstaller has left the shortcut"
diff <(echo "$before") <(users_classes) || fail "The uninstaller has left those keys"
wineserver --wait
rm -r "$root" "$expected" "$expected.html"
echo "The Windows installer registers the file types, and uninstalls cleanly."
