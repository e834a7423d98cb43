#!/usr/bin/env bash
# usage: build_scripts/lint.sh [FOLDER]...
#
# Runs clang-format and clang-tidy on all code, or on the folders named (such as app/cpu tests/cpu), and
# ShellCheck, ESLint and TypeScript on the scripts.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source build_scripts/packages.sh
source build_scripts/toolchains.sh
install_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${LINT_PACKAGES[@]}"

[ $# -gt 0 ] || set -- app tests
folders="($(IFS='|' && echo "${*%/}"))/"
find "$@" \( -name '*.cpp' -o -name '*.h' \) -print0 | xargs -0 clang-format-22 --dry-run --Werror

shellcheck --external-sources --shell=bash .ci/run build_scripts/*.sh tests/*/*.sh

npm install --silent --prefix build/lint-js --no-save --ignore-scripts eslint@10.17.0 @eslint/js@10.0.1 typescript@7.1.2
cp build_scripts/eslint.config.mjs build/lint-js # from where it can import
build/lint-js/node_modules/.bin/eslint --config build/lint-js/eslint.config.mjs app/web build_scripts
build/lint-js/node_modules/.bin/tsc --project app/web

# usage: tidy BUILD_FOLDER REGEX [CLANG-TIDY OPTION]...
# Checks those sources of a configured build that are in the chosen folders and match REGEX.
tidy() {
  sed -n 's/^ *"file": "\(.*\.c[px][px]\)",\?$/\1/p' "$1/compile_commands.json" | sort -u | while read -r file; do
    relative=${file#"$PWD/"}
    if [[ ${relative#"$1/"} =~ ^$folders && $relative =~ $2 ]]; then printf '%s\0' "$file"; fi
  done | xargs -0r -n 1 -P "$(nproc)" clang-tidy-22 -p "$1" --quiet --config-file=.clang-tidy \
    --extra-arg=-Wno-everything --extra-arg=-fno-caret-diagnostics --extra-arg=-fconstexpr-steps=20000000 "${@:3}"
}

# Most of clang-tidy's time goes into library headers, so it reads each target as one file.
cmake -B build/lint -G Ninja -DFRAGPLAY_TESTS=ON -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 >/dev/null
# Some sources include headers that the build makes from shaders.
ninja -C build/lint -t targets all | sed -n 's|^\(app/.*/shaders/.*\.h\):.*|\1|p' | xargs ninja -C build/lint >/dev/null
library=--extra-arg=$(clang_library_flag)
tidy build/lint . "$library"

# The standalone players are a project of their own, which exists once build.sh has fetched their libraries.
if [ -d build/sources/dr_libs ]; then
  players=(-S build_scripts/player -G Ninja -DFRAGPLAY_PLAYER_SOURCES="$PWD/build/sources")
  cmake "${players[@]}" -B build/lint-player >/dev/null
  tidy build/lint-player 'app/(player|media/linked)/' "$library"

  install_emscripten
  emscripten=$(echo "$PWD"/build/toolchains/web/lib/emscripten-*)
  cmake "${players[@]}" -B build/lint-web --toolchain "$emscripten/cmake/Modules/Platform/Emscripten.cmake" >/dev/null
  read -ra flags < <("$emscripten/em++" -fwasm-exceptions --cflags)
  # That check is for programs whose statics have no locks, and takes each extern constant for a fault.
  tidy build/lint-web 'app/web|/emscripten/' "${flags[@]/#/--extra-arg=}" --checks=-bugprone-dynamic-static-initializers

  # The Windows files need MinGW's headers, which `players.sh windows` installs.
  mingw=$PWD/build/toolchains/windows
  if [ -d "$mingw" ]; then
    cmake "${players[@]}" -B build/lint-windows --toolchain "$PWD/build_scripts/cmake/mingw.cmake" >/dev/null
    headers=$("$mingw/bin/x86_64-w64-mingw32-g++" -print-file-name=include/c++)
    tidy build/lint-windows /windows/ --extra-arg={--target=x86_64-w64-mingw32,-isystem"$headers"{,/x86_64-w64-mingw32}} \
      --extra-arg=-idirafter"$mingw/x86_64-w64-mingw32/sysroot/usr/include"
  fi
fi
echo "The linters found nothing."
