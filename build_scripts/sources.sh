#!/usr/bin/env bash
# usage: build_scripts/sources.sh [NAME]...
#
# Unpacks the named sources of sources.txt, by default those that the standalone players need, into build/sources.
# DEBIAN_MIRROR names another mirror to fetch them from.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source build_scripts/packages.sh
[ $# -gt 0 ] || set -- dr_libs glfw libdeflate portaudio19 xz

# Of these archives only one folder is wanted.
declare -A parts=([dr_libs]=src/codecs/dr_libs [inter]=share [vulkan-headers]=vulkan-headers)

mkdir -p build/sources
work=$(mktemp -d build/sources/download-XXXXXX)
trap 'rm -rf "$work"' EXIT

for name in "$@"; do
  read -r _ file hash < <(grep "^$name " build_scripts/sources.txt) || { echo "sources.txt has no $name" >&2 && exit 2; }
  grep -qsx "$hash" "build/sources/$name.sha256" && [ -d "build/sources/$name" ] && continue
  echo "Fetching ${file##*/}" >&2
  archive=$work/${file##*/}
  curl --fail --silent --show-error --location --retry 3 --output "$archive" "$DEBIAN_MIRROR/pool/main/$file"
  sha256sum --check --quiet <<<"$hash $archive"
  mkdir "$work/$name"
  if [[ $file == *.deb ]]; then
    dpkg-deb --fsys-tarfile "$archive" | tar -x --strip-components=2 -C "$work/$name"
  else
    tar -xf "$archive" --strip-components=1 --no-same-owner -C "$work/$name"
  fi
  # Newer than all that was built from another version, but no file newer than another.
  find "$work/$name" -exec touch --no-dereference --date "@$(date +%s)" {} +
  rm -rf "build/sources/$name"
  mv "$work/$name/${parts[$name]:-}" "build/sources/$name"
  echo "$hash" >"build/sources/$name.sha256"
done
