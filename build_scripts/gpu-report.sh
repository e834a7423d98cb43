#!/usr/bin/env bash
# usage: build_scripts/gpu-report.sh [--program FRAGPLAY] [--gpu N] [SOURCE]...
#
# Checks a GPU against the interpreter, on the gallery and the renderer's test shaders or on the sources named, and times
# its fragment and compute pipelines. It builds and installs nothing. The exit status is 1 if it finds a fault.
set -euo pipefail
export LC_ALL=C
root=$(dirname "${BASH_SOURCE[0]}")/..

program=$root/build/fragplay
[ -x "$program" ] || program=fragplay
vulkan=(--backend vulkan)
sources=()
while [ $# -gt 0 ]; do
  case $1 in
    --program) program=${2:?--program needs a path} && shift ;;
    --gpu) vulkan+=(--gpu "${2:?--gpu needs a number}") && shift ;;
    -*) sed -n '2,5s/^# \?//p' "${BASH_SOURCE[0]}" >&2 && exit 2 ;;
    *) sources+=("$1") ;;
  esac
  shift
done
[ ${#sources[@]} -gt 0 ] || sources=("$root"/shaders/gallery/* "$root"/tests/vulkan/shaders/*)

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
width=320 height=180

# usage: picture SOURCE SECONDS [OPTION]...
# Writes the third frame from that time, as RGBA bytes.
picture() {
  "$program" render "$1" --time "${@:2}" --size "${width}x$height" --range 2:2 --missing stand-in --timeout 20 -o -
}

# usage: unlike_pixels PICTURE
# Lists those that are more than 8 of 255 from the interpreter's.
unlike_pixels() {
  { cmp -l "$work/cpu" "$1" || true; } | awk '
    function from_octal(digits) { return int(digits / 100) * 64 + int(digits / 10) % 10 * 8 + digits % 10 }
    (from_octal($2) - from_octal($3)) ^ 2 > 8 ^ 2 { print int(($1 - 1) / 4) }' | sort -u
}

# In a fractal, some pixels turn on the last bit of every sum. They are told by changing within a millisecond.
draw_reference() {
  picture "$1" 5 --backend cpu >"$work/cpu" && picture "$1" 5.001 --backend cpu >"$work/later" &&
    unlike_pixels "$work/later" >"$work/chaotic"
}

# usage: verdict SOURCE PIPELINE
# Prints the share of the other pixels that agree with the interpreter's. Fails below 99%, or on an error.
verdict() {
  if ! picture "$1" 5 "${vulkan[@]}" "${validation[@]}" --pipeline "$2" >"$work/gpu" 2>"$work/messages" ||
    grep -q -e 'validation:' -e 'going on with' "$work/messages" ||
    [ "$(wc -c <"$work/gpu")" -ne $((4 * width * height)) ]; then
    { echo "$1, $2:" && head -n 5 "$work/messages"; } >>"$work/details"
    echo ERROR
    return 1
  fi
  local wrong steady permille
  wrong=$(unlike_pixels "$work/gpu" | comm -23 - "$work/chaotic" | wc -l)
  steady=$((width * height - $(wc -l <"$work/chaotic")))
  permille=$((steady > 0 ? 1000 * (steady - wrong) / steady : 0))
  [ "$permille" -ge 990 ] || printf 'WRONG '
  echo "$((permille / 10)).$((permille % 10))%"
  [ "$permille" -ge 990 ]
}

# usage: frame_ms SOURCE PIPELINE
frame_ms() {
  "$program" bench "$1" "${vulkan[@]}" --pipeline "$2" --size 1280x720 --time 5 --frames 12 --missing stand-in --json \
    2>/dev/null | awk -F '"frame_ms": *' 'NF > 1 { printf "%.2f", $2 }' || echo failed
}

"$program" devices "${vulkan[@]}"
validation=(--debug)
if ! "$program" devices "${vulkan[@]}" --debug >/dev/null 2>&1; then
  validation=()
  echo "The validation layers are not installed, so only the pictures are checked."
fi

faults=0
print_row() { printf '%-20s %14s %14s %12s %12s\n' "$@"; }
printf '\nPixels that agree with the interpreter, and milliseconds for a frame of 1280 x 720:\n'
print_row shader fragment compute 'fragment ms' 'compute ms'
for source in "${sources[@]}"; do
  draw_reference "$source" 2>"$work/messages" || { cat "$work/messages" >&2 && exit 1; }
  fragment=$(verdict "$source" fragment) || faults=$((faults + 1))
  compute=$(verdict "$source" compute) || faults=$((faults + 1))
  print_row "$(basename "$source")" "$fragment" "$compute" "$(frame_ms "$source" fragment)" "$(frame_ms "$source" compute)"
done

[ ! -f "$work/details" ] || { echo && cat "$work/details"; }
printf '\n%s of %s pictures have a fault.\n' "$faults" $((2 * ${#sources[@]}))
[ "$faults" = 0 ]
