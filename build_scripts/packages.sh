# Sourced by the other scripts: the packages of Debian 12 and 13 that they need, and how to install them.
# shellcheck disable=SC2034 # The lists are for those scripts.

# Whatever is fetched from it is checked against a signature or a hash.
DEBIAN_MIRROR=${DEBIAN_MIRROR:-http://deb.debian.org/debian}

# For building the libraries of sources.txt, as the standalone players and a release do.
SOURCE_PACKAGES=(libc6-dev make ninja-build curl dpkg-dev file pkgconf xz-utils glslang-tools libasound2-dev libwayland-dev libx11-dev
  libxcursor-dev libxext-dev libxi-dev libxinerama-dev libxkbcommon-dev libxrandr-dev)
WINE_PACKAGES=(wine wine64 xauth xvfb)
BUILD_PACKAGES=("${SOURCE_PACKAGES[@]}" fonts-inter glslang-dev libb64-dev libdeflate-dev libfmt-dev libglfw3-dev libhwy-dev
  libimgui-dev libkissfft-dev liblcms2-dev liblzma-dev libopenexr-dev libpugixml-dev libshaderc-dev libstb-dev libtomlplusplus-dev
  libturbojpeg0-dev libutfcpp-dev libvulkan-dev libvulkan-volk-dev nlohmann-json3-dev portaudio19-dev spirv-headers
  spirv-tools libspirv-cross-c-shared-dev)
# fragplay starts without these, but needs them for video and for `media fetch`.
RUN_PACKAGES=(curl ffmpeg)
TEST_PACKAGES=("${RUN_PACKAGES[@]}" libgmock-dev libgtest-dev libtinyexr-dev mesa-vulkan-drivers openbox
  parallel vulkan-validationlayers weston wl-clipboard xauth xclip xdotool xvfb
  # For web pages, and for SwiftShader, a second Vulkan driver.
  chromium)
LINT_PACKAGES=(clang-format-22 clang-tidy-22 shellcheck)

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

# Installs those of the named packages that are missing. Where there is no apt it only lists them.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here, so nothing is installed. You need your system's equivalents of: $*" >&2
    return
  fi
  local package missing=() offered=() installed
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing: ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  # A relative of Debian may lack a few, which is no reason to install none.
  for package in "${missing[@]}"; do
    if LC_ALL=C apt-cache policy "$package" | grep 'Candidate: [0-9]' >/dev/null; then
      offered+=("$package")
    else
      echo "This system has no package $package; you may need its equivalent." >&2
    fi
  done
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${offered[@]}" >&2
}
