# Sourced by the other scripts: the Debian 12 packages that they need, and how to install them.
# shellcheck disable=SC2034 # The lists are for those scripts.

BUILD_PACKAGES=(g++ make cmake ninja-build fonts-inter glslang-dev glslang-tools libdeflate-dev libfmt-dev
  libglfw3-dev libhwy-dev libimgui-dev libkissfft-dev liblcms2-dev liblzma-dev libopenexr-dev libshaderc-dev libstb-dev
  libtomlplusplus-dev libturbojpeg0-dev libvulkan-dev libvulkan-volk-dev libx11-dev libxext-dev nlohmann-json3-dev
  portaudio19-dev spirv-headers spirv-tools
  # For the standalone players.
  dpkg-dev libasound2-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev)
# fragplay starts without these, but needs them for video and for `media fetch`.
RUN_PACKAGES=(curl ffmpeg)
TEST_PACKAGES=("${RUN_PACKAGES[@]}" file libgmock-dev libgtest-dev libtinyexr-dev mesa-vulkan-drivers openbox
  parallel vulkan-validationlayers xauth xclip xdotool xvfb
  # For SwiftShader, a second Vulkan driver.
  chromium-common)
LINT_PACKAGES=(clang-format-16 clang-tidy-16 shellcheck)

is_debian_12() { grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release; }

# Installs those of the named packages that are missing. On another system it only lists them.
install_packages() {
  if ! is_debian_12; then
    echo "This is not Debian 12, so nothing is installed. You need your system's equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=() installed
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing: ${missing[*]}" >&2
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
