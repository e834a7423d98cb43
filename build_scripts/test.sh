#!/usr/bin/env bash
# usage: build_scripts/test.sh [CTEST OPTION]...
#
# Installs what is missing, builds with warnings as errors, and runs every test (or with -R REGEX, some).
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source build_scripts/packages.sh
source build_scripts/toolchains.sh
install_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
install_emscripten
build_scripts/build.sh -DFRAGPLAY_TESTS=ON -DFRAGPLAY_WERROR=ON
ctest --test-dir build --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
