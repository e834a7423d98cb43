#!/usr/bin/env bash
# usage: build_scripts/soak.sh cpu|vulkan [MINUTES]
#
# Reloads, resizes, debugs and switches demos in a window for 10 minutes. Fails if the program ends or a validation layer
# speaks, or if its memory in the last fifth of the run is a tenth above that in the second fifth. Run test.sh first.
# Lavapipe 26.2 fails it by itself, since it keeps code for every size of texture that it has sampled.
set -euo pipefail
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
backend=${1:?cpu or vulkan}
seconds=$((${2:-10} * 60))
[ -n "${SOAK_HAS_DISPLAY:-}" ] || SOAK_HAS_DISPLAY=1 exec xvfb-run -a -s '-screen 0 800x600x24' "$0" "$@"

work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
cp -r "$root/shaders/gallery" "$work/gallery"
openbox --startup "touch $work/managed" >/dev/null 2>&1 &
until [ -e "$work/managed" ]; do sleep 0.1; done
XDG_STATE_HOME=$work XDG_CACHE_HOME=$work "$root/build/fragplay" "$work/gallery" --backend "$backend" --debug --mute --size 320x200 \
  --max-fps 15 2>"$work/messages" &
program=$!
window=$(xdotool search --sync --onlyvisible --class fragplay | head -n 1)
xdotool sleep 2 key Return

peaks=(0 0 0 0 0)
turns=(Next Prior)
for ((round = 0, SECONDS = 0; SECONDS < seconds; ++round)); do
  fifth=$((5 * SECONDS / seconds))
  for shader in "$work"/gallery/{*,*/image}.glsl; do
    { echo "// $round" && tail -n +$((round > 0 ? 2 : 1)) "$shader"; } >"$work/saved" && mv "$work/saved" "$shader"
  done
  ((round % 2)) || xdotool key ctrl+k ctrl+t ctrl+x mousemove --window "$window" 30 130 click 1
  sleep 0.5
  xdotool windowsize "$window" $((240 + RANDOM % 160)) $((140 + RANDOM % 100)) sleep 0.5 key "ctrl+${turns[round / 9 % 2]}" sleep 0.5
  xdotool getwindowname "$window" >>"$work/titles"
  kilobytes=$(awk '/^VmRSS/ { print $2 }' "/proc/$program/status")
  ((kilobytes < peaks[fifth])) || peaks[fifth]=$kilobytes
done
xdotool key Escape sleep 0.5 key Escape # The first may only put the debugging tools away.
wait $program

demos=$(sort -u "$work/titles" | wc -l)
echo "$round rounds over $demos demos. Peak resident KB in each fifth: ${peaks[*]}"
if grep -iE 'validation|VUID' "$work/messages"; then exit 1; fi
((demos > 1 && peaks[4] * 10 <= peaks[1] * 11))
