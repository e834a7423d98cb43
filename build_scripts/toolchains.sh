# Sourced by the scripts that need a compiler other than the system's GCC.

# usage: from_conda_forge FOLDER PACKAGE_OR_OPTION...
from_conda_forge() {
  command -v micromamba >/dev/null || { echo "This needs micromamba on the PATH, to install ${*:2}" >&2 && exit 1; }
  micromamba create --yes --quiet --always-copy --override-channels --channel conda-forge --prefix "$@" >&2
}

# usage: use_cross_compiler windows|aarch64
# Puts it on the PATH. Debian's are too old.
use_cross_compiler() {
  local folder=$PWD/build/toolchains/$1
  declare -A platforms=([windows]=win-64 [aarch64]=linux-aarch64)
  if [ ! -d "$folder/bin" ]; then
    echo "Installing a compiler for $1 in $folder" >&2
    from_conda_forge "$folder" "gxx_impl_${platforms[$1]}>=15"
  fi
  PATH=$folder/bin:$PATH
}

EMSCRIPTEN_PACKAGE='emscripten>=4'
# From then on, CMake finds it there and builds the player for web pages.
install_emscripten() {
  local folder=$PWD/build/toolchains/web
  install_packages python3
  [ ! -d "$folder/bin" ] || return 0
  echo "Installing Emscripten in $folder" >&2
  from_conda_forge "$folder" "$EMSCRIPTEN_PACKAGE"
}

# Left to itself, Clang takes the C++ library of Debian's own GCC.
clang_library_flag() { echo "--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")"; }
