#!/usr/bin/env bash
# usage: build_scripts/rates.sh [--program FRAGPLAY] [--vulkan] [--sheets FOLDER] FOLDER PATTERN
#
# Renders each file under FOLDER whose name fits PATTERN, such as '*.fs', at 5.3 s with stand-ins. Lists those that fail or
# show one flat colour, and gives the share of the others. With --vulkan, also the share of those on which both renderers
# resemble each other. --sheets writes contact sheets, through ffmpeg.
set -euo pipefail
export LC_ALL=C

program=$(dirname "${BASH_SOURCE[0]}")/../build/fragplay
[ -x "$program" ] || program=fragplay
vulkan='' sheets='' named=()
while [ $# -gt 0 ]; do
  case $1 in
    --program) program=${2:?--program needs a path} && shift ;;
    --sheets) sheets=${2:?--sheets needs a folder} && shift ;;
    --vulkan) vulkan=yes ;;
    -*) named=() && break ;;
    *) named+=("$1") ;;
  esac
  shift
done
[ ${#named[@]} = 2 ] || { sed -n '2,6s/^# \?//p' "${BASH_SOURCE[0]}" >&2 && exit 2; }

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
width=128 height=72

# usage: picture FILE BACKEND
# Writes the fourth frame, so that feedback has begun, as RGBA bytes.
picture() {
  "$program" render "$1" --backend "$2" --threads 1 --size "${width}x$height" --fps 10 --time 5 --range 3:3 --missing stand-in \
    --date 2024,0,1,45296 --timeout 20 -o -
}

# usage: cells PICTURE
# Prints the mean of each channel in 8 x 4 cells, or nothing if the picture is flat.
cells() {
  od -An -v -tu1 -w4 "$1" | awk -v width="$width" -v height="$height" '
    NR == 1 { first = $0 }
    { varies += $0 != first; cell = int((NR - 1) % width * 8 / width) + 8 * int((NR - 1) * 4 / width / height) }
    { for (i = 1; i <= 3; i++) sum[3 * cell + i] += $i }
    END { for (i = 1; i <= 96 && varies; i++) print sum[i] * 32 / NR }'
}

# usage: judge FILE
judge() {
  local drawn mine
  drawn=$work/$(printf %s "$1" | cksum | tr ' ' -)
  if ! picture "$1" cpu >"$drawn.rgba" 2>"$drawn.log"; then
    rm "$drawn.rgba"
    echo "fails $(grep -v -e stand-in -e 'nothing sets' "$drawn.log" | head -n 1 | cut -c11-) [$1]"
  elif mine=$(cells "$drawn.rgba") && [ -z "$mine" ]; then
    rm "$drawn.rgba"
    echo "flat $1"
  elif [ -n "$vulkan" ] && ! { picture "$1" vulkan >"$drawn.vulkan" 2>/dev/null &&
    paste <(echo "$mine") <(cells "$drawn.vulkan") | awk '{ error += sqrt(($1 - $2) ^ 2) } END { exit error / NR > 8 }'; }; then
    echo "unlike $1"
  else
    echo "shows $1"
  fi
}

export -f picture cells judge
export program vulkan work width height
# shellcheck disable=SC2016 # The inner shell expands it.
find "${named[0]}" -type f -name "${named[1]}" -print0 | xargs -0 -r -n 1 -P "$(nproc)" bash -c 'judge "$1"' judge | sort | awk -v vulkan="$vulkan" '
  { count[$1]++ }
  $1 != "shows" { print }
  END {
    shown = count["shows"] + count["unlike"]
    printf "%d files: %d fail, %d are flat, %.1f%% show a picture", NR, count["fails"], count["flat"], NR ? 100 * shown / NR : 0
    print vulkan && shown ? sprintf("; the renderers resemble each other on %.1f%% of those", 100 * count["shows"] / shown) : ""
  }'

if [ -n "$sheets" ]; then
  mkdir -p "$sheets"
  find "$work" -name '*.rgba' -print0 | sort -z | xargs -0 -r cat |
    ffmpeg -v error -y -f rawvideo -pixel_format rgba -video_size "${width}x$height" -i - -vf tile=14x12 -fps_mode passthrough "$sheets/sheet%02d.png"
fi
