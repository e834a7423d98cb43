#!/usr/bin/env bash
# usage: build_scripts/test-system.sh debian12|debian13|clang|newest [CTEST OPTION]...
#
# Runs run.sh and test.sh on a copy of the tracked files in a fresh Debian, which is left in build/roots if they fail.
# That is given only conda-forge's GCC and CMake, so this needs micromamba.
#   clang   Debian 13, with Clang
#   newest  Debian 13, with conda-forge's newest glslang, shaderc, GLFW, Dear ImGui, Highway and {fmt}
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source build_scripts/packages.sh
source build_scripts/toolchains.sh
source build_scripts/roots.sh

root=build/roots/${1:-}
variables=()

# usage: add_to_root NAME PACKAGE...
add_to_root() {
  as_root install -d -o "$(id -u)" "$root/opt"
  from_conda_forge "$PWD/$root/opt/$1" --relocate-prefix "/opt/$1" "${@:2}"
}

# As if they were the system's own: the compiler takes Debian's headers and libraries, and programs find its C++ library.
add_gcc_and_cmake() {
  add_to_root cmake 'cmake>=4.4'
  add_to_root gcc 'gxx_impl_linux-64>=16'
  # shellcheck disable=SC2016 # The inner shell expands them.
  in_root "$root" sh -ec 'ln -s /opt/cmake/bin/cmake /opt/cmake/bin/cpack /opt/cmake/bin/ctest /usr/local/bin
    for tool in cc c++ gcc g++; do
      echo "#!/bin/sh\nexec /opt/gcc/bin/x86_64-conda-linux-gnu-$tool --sysroot=/ \"\$@\"" >/usr/local/bin/$tool
      chmod +x /usr/local/bin/$tool
    done
    ln -s /opt/gcc/bin/x86_64-conda-linux-gnu-gcc-ar /usr/local/bin/gcc-ar
    ln -s /opt/gcc/bin/x86_64-conda-linux-gnu-gcc-ranlib /usr/local/bin/gcc-ranlib
    rm -r /opt/gcc/x86_64-conda-linux-gnu/sysroot
    echo /opt/gcc/lib >/etc/ld.so.conf.d/00-gcc.conf && ldconfig'
}

case ${1:-} in
  debian12) make_root "$root" bookworm --variant=apt ;;
  debian13) make_root "$root" trixie --variant=apt ;;
  clang)
    make_root "$root" trixie --variant=apt --include=clang-22
    variables=(CC=clang-22 CXX=clang++-22)
    ;;
  newest)
    make_root "$root" trixie --variant=apt
    add_to_root newest fmt glfw glslang imgui libhwy shaderc spirv-headers spirv-tools
    variables=(CMAKE_PREFIX_PATH=/opt/newest)
    echo "conda-forge's Dear ImGui links GL and Vulkan's loader, so the tests that take away or replace those are left out." >&2
    set -- "$@" -E '^vulkan\.|^swiftshader\.v|^viewer.*(FaultyGpu|FailingGpu|OddSurface|LoadsNoGraphicsDriver)'
    ;;
  *) sed -n 's/^# usage/usage/p' "$0" >&2 && exit 2 ;;
esac
shift

add_gcc_and_cmake
# The root has no micromamba.
as_root install -d -o "$(id -u)" "$root/work/build/toolchains"
from_conda_forge "$PWD/$root/work/build/toolchains/web" --relocate-prefix /work/build/toolchains/web "$EMSCRIPTEN_PACKAGE"
git ls-files -z | tar -c --null -T - | as_root tar -x -C "$root/work"
in_root "$root" "${variables[@]}" build_scripts/test.sh "$@"
in_root "$root" "${variables[@]}" build_scripts/run.sh
remove_root "$root"
