#!/usr/bin/env bash
# Cross-compiles the interpreter's handlers and samplers for AArch64, and runs their tests under qemu-user.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source build_scripts/packages.sh
source build_scripts/toolchains.sh
install_packages "${BUILD_PACKAGES[@]}" googletest qemu-user
use_cross_compiler aarch64

work=build/neon
mkdir -p $work/headers
ln -sfn /usr/include/{hwy,fmt} $work/headers/
googletest=/usr/src/googletest
flags=(-std=c++23 -march=armv8-a+crypto -ffp-contract=off -fno-strict-aliasing -Wno-psabi -DFMT_HEADER_ONLY -DFRAGPLAY_SIMD=neon -DHWY_COMPILE_ONLY_STATIC -Iapp
  -isystem "$work/headers" -I"$googletest"/google{test,mock}{,/include})
# shellcheck disable=SC2016 # The inner shell expands them.
compile() { xargs -P "$(nproc)" -I{} sh -c 'aarch64-conda-linux-gnu-g++ "$@" -c "$0" -o '$work'/"$(basename "$0")".o' {} "${flags[@]}" "$1"; }

printf '%s\n' app/cpu/simd/*.cpp app/cpu/{assembler,cpu_texture,cube_edges,executable,mipmaps,simd_target,bytecode/listing,ir/print}.cpp | compile -O2
printf '%s\n' app/base/{error,thread_pool,system/linux/process}.cpp app/demo/texture_data.cpp app/playback/{clock,renderer}.cpp \
  tests/cpu/{ops_test,sampling_test,tile_run}.cpp $googletest/googletest/src/gtest{-all.cc,_main.cc} \
  $googletest/googlemock/src/gmock-all.cc | compile -O0
aarch64-conda-linux-gnu-g++ -static-libstdc++ -static-libgcc -pthread $work/*.o -o $work/machine_test
qemu-aarch64 -L "$(aarch64-conda-linux-gnu-g++ -print-sysroot)" $work/machine_test
