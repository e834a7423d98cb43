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
folders=$(IFS='|' && echo "$*")
sed -n 's/^ *"file": "\(.*\.c[px][px]\)",\?$/\1/p' build/lint/compile_commands.json | sort -u |
  grep -E "^$PWD/(build/lint/)?($folders)/" |
  xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy-16 -p build/lint --quiet --config-file=.clang-tidy \
    --extra-arg=-Wno-everything --extra-arg=-fno-caret-diagnostics
echo "clang-format and clang-tidy found nothing."
