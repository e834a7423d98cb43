# Sourced by the scripts that try fragplay in a fresh Debian. They use sudo, since only root can enter one.

# usage: make_root FOLDER SUITE [MMDEBSTRAP OPTION]...
make_root() {
  install_packages mmdebstrap debian-archive-keyring
  remove_root "$1"
  mkdir -p "$(dirname "$1")"
  as_root mmdebstrap --quiet "${@:3}" "$2" "$1" "$DEBIAN_MIRROR"
}

remove_root() { as_root rm -rf --one-file-system "$1"; }

# usage: in_root FOLDER [NAME=VALUE]... COMMAND...
# It starts in the root's /work. Its mounts and processes end with it.
in_root() {
  local root variables=()
  root=$(realpath "$1") && shift
  while [[ $1 == *=* ]]; do variables+=("$1") && shift; done
  as_root mkdir -p "$root"/{dev,proc,tmp,work}
  # shellcheck disable=SC2016 # The inner shell expands them.
  as_root unshare --mount --pid --fork --kill-child sh -c \
    'mount --rbind /dev "$0/dev" && mount -t proc proc "$0/proc" && exec "$@"' "$root" \
    env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin HOME=/root LC_ALL=C.UTF-8 DEBIAN_MIRROR="$DEBIAN_MIRROR" \
    ${http_proxy:+http_proxy="$http_proxy"} "${variables[@]}" unshare --root "$root" --wd /work "$@"
}
