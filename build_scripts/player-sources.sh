#!/bin/bash
# usage: build_scripts/player-sources.sh [FOLDER]
#
# Unpacks Debian's sources of the libraries that the standalone players link statically into FOLDER (default:
# build/player-sources), for -DFRAGPLAY_PLAYER_SOURCES=FOLDER. It needs no root, and leaves apt's own lists alone.
set -euo pipefail

folder=$(realpath -m "${1:-$(dirname "$0")/../build/player-sources}")
# Folder name, then source package. SDL_mixer is wanted only for the dr_mp3.h that it carries.
declare -A packages=([glfw]=glfw3 [portaudio19]=portaudio19 [xz]=xz-utils [libdeflate]=libdeflate [dr_libs]=libsdl2-mixer)

missing=()
for name in "${!packages[@]}"; do
  [[ -d $folder/$name ]] || missing+=("$name")
done
((${#missing[@]} > 0)) || exit 0

mkdir -p "$folder"
work=$(mktemp -d "$folder/download-XXXXXX")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial" "$work/cache"

# The mirrors that this system takes Debian's packages from.
# shellcheck disable=SC2016  # these are apt's variables
apt-get indextargets --format '$(REPO_URI) $(RELEASE)' 'Origin: Debian' 'Identifier: Packages' 'Component: main' |
  sort -u | sed 's/.*/deb-src & main/' >"$work/sources.list"
if [[ ! -s $work/sources.list ]]; then
  echo "apt knows no Debian mirror: run apt-get update, or fill $folder as docs/packaging.md says" >&2
  exit 1
fi
apt=(apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/nonexistent
  -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)")
"${apt[@]}" update

for name in "${missing[@]}"; do
  echo "Fetching the source of ${packages[$name]} into $folder/$name" >&2
  mkdir "$work/$name"
  # One of Debian's patches makes PortAudio call ALSA directly, and a player would then not start without that.
  unpacking=--no-check
  [[ $name == portaudio19 ]] && unpacking+=' --skip-patches'
  (cd "$work/$name" && "${apt[@]}" -o DPkg::Source-Options="$unpacking -x" source --only-source "${packages[$name]}" >/dev/null 2>"$work/log") ||
    { cat "$work/log" >&2 && exit 1; }
  unpacked=$(find "$work/$name" -mindepth 1 -maxdepth 1 -type d)
  [[ $name == dr_libs ]] && unpacked+=/src/codecs/dr_libs
  mv "$unpacked" "$folder/$name"
done
