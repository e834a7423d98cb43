#!/usr/bin/env bash
# Runs clang-format and clang-tidy on all code, or on the folders named (such as app/cpu tests/cpu).
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source build_scripts/packages.sh
install_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${LINT_PACKAGES[@]}"

[ $# -gt 0 ] || set -- app tests
find "$@" \( -name '*.cpp' -o -name '*.h' \) -print0 | xargs -0 clang-format-16 --dry-run --Werror

# Most of clang-tidy's time goes into library headers, so it reads each target as one file.
cmake -B build/lint -G Ninja -DFRAGPLAY_TESTS=ON -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 >/dev/null
# Some sources include headers that the build makes from shaders.
ninja -C build/lint -t targets all | sed -n 's|^\(app/.*/shaders/.*\.h\):.*|\1|p' | xargs ninja -C build/lint >/dev/null
# The standalone players are a project of their own, which exists once build.sh has fetched their libraries.
projects=(build/lint)
if [ -d build/player-sources/glfw ]; then
  cmake -S build_scripts/player -B build/lint-player -G Ninja -DFRAGPLAY_PLAYER_SOURCES="$PWD/build/player-sources" >/dev/null
  projects+=(build/lint-player)
fi

for project in "${projects[@]}"; do
  wanted=$(printf '%s\n' "$@")
  [ "$project" = build/lint ] || wanted=$(grep -xE 'app|app/player' <<<"$wanted" | sed 's|.*|app/player|') || continue
  sed -n 's/^ *"file": "\(.*\.c[px][px]\)",\?$/\1/p' "$project/compile_commands.json" | sort -u | while read -r file; do
    relative=${file#"$PWD/"}
    if grep -qE "^($(paste -sd '|' <<<"$wanted"))/" <<<"${relative#"$project/"}"; then printf '%s\0' "$file"; fi
  done | xargs -0r -n 1 -P "$(nproc)" clang-tidy-16 -p "$project" --quiet --config-file=.clang-tidy \
    --extra-arg=-Wno-everything --extra-arg=-fno-caret-diagnostics
done
echo "clang-format and clang-tidy found nothing."
