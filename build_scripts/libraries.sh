#!/usr/bin/env bash
# usage: build_scripts/libraries.sh linux|windows [tests]
#
# Builds every library that fragplay links, static and from the sources of sources.txt, into build/libraries/SYSTEM.
# With "tests", also GoogleTest and an ffmpeg.exe for the tests on Windows.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source build_scripts/packages.sh
source build_scripts/toolchains.sh

system=${1:-}
toolchain=() configure=() compiler=()
case $system in
  linux) ;;
  windows)
    toolchain=(--toolchain "$PWD/build_scripts/cmake/mingw.cmake")
    configure=(--host=x86_64-w64-mingw32)
    compiler=(CC=x86_64-w64-mingw32-gcc CHOST=x86_64-w64-mingw32)
    use_cross_compiler windows
    ;;
  *) sed -n 's/^# usage/usage/p' "$0" >&2 && exit 2 ;;
esac
install_packages "${SOURCE_PACKAGES[@]}" nasm python3
sources=$PWD/build/sources prefix=$PWD/build/libraries/$system
source= # that of the library which is being built
mkdir -p "$prefix/stamps"
mapfile -t names < <(awk '!/^#|^(ffmpeg|googletest|x264) /{ print $1 }' build_scripts/sources.txt)
build_scripts/sources.sh "${names[@]}"
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL MAKEFLAGS=-j$CMAKE_BUILD_PARALLEL_LEVEL
export CMAKE_POLICY_VERSION_MINIMUM=3.5 # CMake 4 else refuses the age of some
export CFLAGS="-O2 -DNDEBUG -w -ffunction-sections -fdata-sections -ffile-prefix-map=$PWD/=" && export CXXFLAGS=$CFLAGS

# usage: library NAME COMMAND...
# Runs the command in an empty folder, unless it has run before on the same sources.
library() {
  local work=$prefix/work stamp
  stamp=$(cat "$sources/$1.sha256" && echo "${@:2}" "$CFLAGS" && declare -f "$2")
  [ "$stamp" != "$(cat "$prefix/stamps/$1" 2>/dev/null)" ] || return 0
  echo "Building $1 for $system" >&2
  rm -rf "$work" && mkdir "$work"
  (cd "$work" && source=$sources/$1 "${@:2}") >"$prefix/log" 2>&1 || { tail -n 20 "$prefix/log" | cut -c -200 >&2 && exit 1; }
  rm -r "$work"
  echo "$stamp" >"$prefix/stamps/$1"
}

configure_with_cmake() {
  cmake -G Ninja -S "$source" "${toolchain[@]}" --install-prefix "$prefix" -DCMAKE_INSTALL_LIBDIR:PATH=lib \
    -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_BUILD_TYPE=Plain -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@/#/-D}"
}

with_cmake() { configure_with_cmake "$@" && cmake --build . && cmake --install .; }

with_autotools() {
  env "${compiler[@]}" "$source/configure" "${configure[@]}" --prefix="$prefix" --disable-shared "$@" && make && make install
}

zlib_alone() { env "${compiler[@]}" "$source/configure" --prefix "$prefix" --static && make install; }

# Its own installation takes several times as long, for tools that are not needed.
shaderc_alone() {
  configure_with_cmake "$@" && cmake --build . --target shaderc_combined-pkg-config shaderc_combined &&
    cp libshaderc/libshaderc_combined.a "$prefix/lib" && cp shaderc_combined.pc "$prefix/lib/pkgconfig" &&
    cp -r "$source/libshaderc/include/shaderc" "$sources/spirv-tools/include/spirv-tools" "$prefix/include"
}

ffmpeg_for_windows() {
  PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig "$source/configure" --prefix="$prefix" --pkg-config=pkg-config \
    --target-os=mingw32 --arch=x86_64 --cross-prefix=x86_64-w64-mingw32- \
    --cc=x86_64-w64-mingw32-gcc --disable-{autodetect,debug,doc,network} --enable-{gpl,libx264,w32threads,zlib} \
    --optflags=-O1 --extra-cflags="-I$prefix/include" --extra-ldflags="-static -L$prefix/lib" && make install-progs
}

loose_files() { source=$sources/../../build_scripts/libraries with_cmake SOURCES="$sources"; }

library fmt with_cmake FMT_DOC=OFF FMT_TEST=OFF
library json with_cmake JSON_BuildTests=OFF
library glfw with_cmake GLFW_BUILD_{DOCS,EXAMPLES,TESTS}=OFF
library xz with_cmake XZ_{DOC,NLS,TOOL_{LZMADEC,LZMAINFO,SCRIPTS,XZ,XZDEC}}=OFF
library libjpeg-turbo with_cmake ENABLE_SHARED=OFF REQUIRE_SIMD=ON
library lcms2 with_autotools --without-{jpeg,tiff,zlib}
library pugixml with_cmake
library spirv-cross with_cmake SPIRV_CROSS_{CLI,ENABLE_{C_API,CPP,HLSL,MSL,REFLECT,TESTS,UTIL}}=OFF
library zlib zlib_alone
library imgui loose_files "$(cat build_scripts/sources.txt build_scripts/{libraries/*,cmake/shipped.cmake} | sha256sum)"
library imath with_cmake
# Its C library, which fragplay does not call, mixes up two kinds of pointer on Windows.
library openexr with_cmake OPENEXR_{BUILD_TOOLS,INSTALL_EXAMPLES}=OFF CMAKE_C_FLAGS="$CFLAGS -fpermissive"
library shaderc shaderc_alone SHADERC_SKIP_{COPYRIGHT_CHECK,EXAMPLES,TESTS}=ON \
  SHADERC_GLSLANG_DIR="$sources/glslang" SHADERC_SPIRV_{HEADERS_DIR="$sources/spirv-headers",TOOLS_DIR="$sources/spirv-tools"}

if [ "${2:-}" = tests ]; then
  build_scripts/sources.sh ffmpeg googletest x264
  library googletest with_cmake
  library x264 with_autotools --cross-prefix=x86_64-w64-mingw32- --enable-static --disable-{cli,opencl} --bit-depth=8
  library ffmpeg ffmpeg_for_windows
fi

mkdir -p "$prefix/share/licences"
for name in "${names[@]}"; do
  case $name in
    tinyexr) continue ;;
    inter) files=("$sources"/inter/doc/fonts-inter/copyright) ;;
    libjpeg-turbo) files=("$sources/$name"/{LICENSE.md,README.ijg}) ;;
    *) mapfile -t files < <(find "$sources/$name"/{LICENSE,COPYING}* -type f 2>/dev/null | grep -v GPL | sort) ;;
  esac
  cat "${files[@]:?has no licence for $name}" >"$prefix/share/licences/$name.txt"
done
