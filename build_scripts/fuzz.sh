#!/usr/bin/env bash
# fuzz.sh [SECONDS [NAME...]] runs each fuzzer of tests/fuzz, or those named, under ASan and UBSan (default: 600 s each).
# What they find is left in build/fuzz/findings.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source build_scripts/packages.sh
source build_scripts/toolchains.sh
install_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" clang-22 libclang-rt-22-dev llvm-22

seconds=${1:-600}
names=("${@:2}")
[ ${#names[@]} -gt 0 ] || mapfile -t names < <(ls tests/fuzz/seeds)

flags="$(clang_library_flag) -O1 -g1 -DNDEBUG -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all"
cmake -B build/fuzz -G Ninja -DFRAGPLAY_TESTS=ON -DFRAGPLAY_FUZZ=ON -DCMAKE_BUILD_TYPE=Fuzz -DCMAKE_UNITY_BUILD=ON \
  -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags" >/dev/null
ninja -C build/fuzz "${names[@]/%/_fuzzer}"

mkdir -p build/fuzz/findings
for name in "${names[@]}"; do
  mkdir -p "build/fuzz/corpus/$name"
  "build/fuzz/tests/fuzz/${name}_fuzzer" -max_total_time="$seconds" -timeout=25 -max_len=4096 -verbosity=0 -print_funcs=0 \
    -print_final_stats=1 -artifact_prefix="build/fuzz/findings/$name-" "build/fuzz/corpus/$name" "tests/fuzz/seeds/$name"
done
