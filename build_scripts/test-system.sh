#!/usr/bin/env bash
# usage: build_scripts/test-system.sh debian12|debian13|clang|newest [CTEST OPTION]...
#
# Runs run.sh and test.sh on a copy of the tracked files in a fresh Debian, which is left in build/roots if they fail.
#   clang   Debian 13, with its Clang
#   newest  Debian 13, with conda-forge's newest glslang, shaderc, GLFW, Dear ImGui, Highway and {fmt}; needs micromamba
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source build_scripts/packages.sh
source build_scripts/roots.sh

root=build/roots/${1:-}
variables=()
case ${1:-} in
  debian12) make_root "$root" bookworm --variant=apt ;;
  debian13) make_root "$root" trixie --variant=apt ;;
  clang)
    make_root "$root" trixie --variant=apt --include=clang
    variables=(CC=clang CXX=clang++)
    ;;
  newest)
    command -v micromamba >/dev/null || { echo "This needs micromamba on the PATH." >&2 && exit 1; }
    make_root "$root" trixie --variant=apt
    as_root install -d -o "$(id -u)" "$root/opt"
    micromamba create --yes --quiet --prefix "$PWD/$root/opt/newest" --relocate-prefix /opt/newest --always-copy \
      --override-channels --channel conda-forge fmt glfw glslang imgui libhwy shaderc spirv-headers spirv-tools
    variables=(CMAKE_PREFIX_PATH=/opt/newest)
    echo "conda-forge's Dear ImGui links GL and Vulkan's loader, so the tests that take away or replace those are left out." >&2
    set -- "$@" -E '^vulkan\.|^swiftshader\.v|^viewer.*(FaultyGpu|FailingGpu|OddSurface|LoadsNoGraphicsDriver)'
    ;;
  *) sed -n 's/^# usage/usage/p' "$0" >&2 && exit 2 ;;
esac
shift

as_root mkdir "$root/work"
git ls-files -z | tar -c --null -T - | as_root tar -x -C "$root/work"
in_root "$root" "${variables[@]}" build_scripts/test.sh "$@"
in_root "$root" "${variables[@]}" build_scripts/run.sh
remove_root "$root"
