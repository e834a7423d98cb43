# Sourced by the other scripts: the Debian 12 packages that they need, and how to install them.

BUILD_PACKAGES=(g++ cmake ninja-build pkg-config libfmt-dev libcli11-dev libhwy-dev libshaderc-dev glslang-dev
  spirv-tools spirv-headers nlohmann-json3-dev libtomlplusplus-dev liblzma-dev libstb-dev libvulkan-dev
  libvulkan-volk-dev libglfw3-dev libx11-dev libxext-dev)
TEST_PACKAGES=(libgtest-dev libgmock-dev mesa-vulkan-drivers vulkan-validationlayers xvfb xdotool openbox)
LINT_PACKAGES=(clang-format-16 clang-tidy-16)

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
