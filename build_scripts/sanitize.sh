#!/usr/bin/env bash
# usage: build_scripts/sanitize.sh address|thread [CTEST OPTION]...
#
# Runs the tests under AddressSanitizer and UndefinedBehaviorSanitizer, or those with threads under ThreadSanitizer.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
case ${1:-} in
  address) sanitizers=address,undefined tests=. ;;
  thread) sanitizers=thread tests='^(audio|backend|base|cpu|debug|export|media|playback|shows|viewer|vulkan|window)\.' ;;
  *) sed -n 's/^# usage/usage/p' "$0" >&2 && exit 2 ;;
esac
folder=build/$1
shift
source build_scripts/packages.sh
source build_scripts/toolchains.sh
install_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
install_emscripten

# glslang and SPIRV-Tools are built without RTTI, which the vptr check cannot follow.
cmake -B "$folder" -G Ninja -DFRAGPLAY_TESTS=ON -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
  -DCMAKE_BUILD_TYPE=Sanitize -DCMAKE_CXX_FLAGS="-O1 -g1 -D_GLIBCXX_ASSERTIONS -fsanitize=$sanitizers -fno-sanitize=vptr -fno-sanitize-recover=all" >/dev/null
cmake --build "$folder" --parallel "$(nproc)"
if [ "$sanitizers" = thread ]; then
  # These are not instrumented, so their own synchronisation cannot be seen.
  printf 'race:%s\n' libvulkan_lvp libvk_swiftshader libVkLayer_khronos _dl_close_worker >"$folder/races.txt"
  export TSAN_OPTIONS=suppressions=$PWD/$folder/races.txt
else
  # A Vulkan driver's globals look leaked once the loader has unloaded it, so it is kept loaded.
  # Lavapipe and the validation layer have leaks of their own.
  printf 'leak:%s\n' libLLVM libvulkan_lvp libVkLayer_khronos >"$folder/leaks.txt"
  export LSAN_OPTIONS=print_suppressions=0:suppressions=$PWD/$folder/leaks.txt
  echo 'int dlclose(void* library) { return 0; }' | cc -shared -x c - -o "$folder/keep-loaded.so"
  export LD_PRELOAD=$PWD/$folder/keep-loaded.so ASAN_OPTIONS=verify_asan_link_order=0
fi
ctest --test-dir "$folder" --parallel "$(nproc)" --output-on-failure --no-tests=error -R "$tests" "$@"
