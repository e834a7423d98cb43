#!/usr/bin/env bash
# usage: build_scripts/bench.sh [FOLDER [OPTION]...]
#
# Times each shader of FOLDER (default: the gallery) on the interpreter and on each software Vulkan driver, then times
# the other commands on a small and a large input. The options go to `fragplay bench`, after --size 640x360.
# FRAGPLAY_DRIVERS may name further drivers' ICD files, separated by colons.
set -euo pipefail
shopt -s nullglob nocaseglob
export LC_ALL=C
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
"$root/build_scripts/build.sh"
fragplay=$root/build/fragplay
folder=${1:-$root/shaders/gallery}
options=(--size 640x360 --time 10 --frames 6 "${@:2}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

with_driver() { VK_ICD_FILENAMES=$1 VK_DRIVER_FILES=$1 "$fragplay" "${@:2}"; }

# Prints the median frame time, or - if the shader does not run.
frame_ms() {
  with_driver "$1" bench "$2" --json "${options[@]}" "${@:3}" 2>/dev/null |
    sed -n 's/^ *"frame_ms": \([0-9.e+-]*\).*/\1/p' | grep . || echo -
}

compare_renderers() {
  local icd name shader drivers=() further
  IFS=: read -ra further <<<"${FRAGPLAY_DRIVERS:-}"
  for icd in /{etc,usr/share,usr/local/share}/vulkan/icd.d/*.json "${further[@]}"; do
    name=$(with_driver "$icd" devices 2>/dev/null | sed -n 's/^ *0  \(.*\) (software)$/\1/p')
    [ -n "$name" ] || continue
    drivers+=("$icd")
    echo "driver ${#drivers[@]}: $name"
  done
  [ ${#drivers[@]} -gt 0 ] || echo "No software Vulkan driver was found; Debian's is in mesa-vulkan-drivers."

  for shader in "$folder"/*.{glsl,frag,json,fplay} "$folder"/*/fragplay.toml; do
    shader=${shader%/fragplay.toml}
    printf '%s\t%s' "$(basename "$shader")" "$(frame_ms none "$shader" --backend cpu)"
    for icd in "${drivers[@]}"; do printf '\t%s' "$(frame_ms "$icd" "$shader" --backend vulkan --pipeline fragment)"; done
    echo
  done | awk -F '\t' -v drivers=${#drivers[@]} '
    function cell(ms) { return ms == "-" ? "-" : sprintf("%.2f", ms) }
    BEGIN { printf "\n%-24s %12s", "ms a frame", "interpreter"; for (i = 1; i <= drivers; i++) printf "   driver %d", i; print "    ratio" }
    {
      best = 0
      printf "%-24s %12s", $1, cell($2)
      for (i = 3; i <= NF; i++) { printf " %10s", cell($i); if ($i != "-" && (!best || $i < best)) best = $i }
      if (best && $2 != "-") { printf " %8.2f", best / $2; sum += log(best / $2); count++ }
      print ""; fflush()
    }
    END { if (count) printf "The fastest driver takes %.2f times as long (geometric mean of %d).\n", exp(sum / count), count }'
}

# A shader of that many different functions.
write_shader() {
  awk -v count="$1" 'BEGIN {
    for (i = 0; i < count; i++) printf "float f%d(vec2 p) { p = abs(p) - vec2(%d.1, .%d); return length(p) * sin(p.x * %d.) + .%d; }\n", i, i % 7, i, i % 13 + 1, i
    print "void mainImage(out vec4 colour, vec2 at) {\n  float d = 9.;"
    for (i = 0; i < count; i++) printf "  d = min(d, f%d(at / iResolution.y + d));\n", i
    print "  colour = vec4(fract(d));\n}"
  }'
}

# Prints the best of three times.
milliseconds() {
  local best=0 began took
  for _ in 1 2 3; do
    rm -rf "$work/out"
    began=${EPOCHREALTIME/./}
    "$fragplay" "$@" >/dev/null 2>"$work/log" || { cat "$work/log" >&2 && return 1; }
    took=$((${EPOCHREALTIME/./} - began))
    ((best != 0 && took > best)) || best=$took
  done
  printf '%10d' $((best / 1000))
}

time_commands() {
  local size label arguments
  write_shader 10 >"$work/small.glsl"
  write_shader 2000 >"$work/large.glsl"
  for size in small large; do
    { echo '#version 450' && echo 'layout(binding = 0) uniform U { vec3 iResolution; };' && cat "$work/$size.glsl" &&
      echo 'layout(location = 0) out vec4 o; void main() { mainImage(o, gl_FragCoord.xy); }'; } >"$work/$size.frag"
    glslangValidator -V "$work/$size.frag" -o "$work/$size.spv" >/dev/null
  done
  printf '\n%-24s %7d KB%7d KB of GLSL\n' "ms a command" $(($(wc -c <"$work/small.glsl") / 1000)) $(($(wc -c <"$work/large.glsl") / 1000))
  while IFS='|' read -r label arguments; do
    printf '%-24s ' "$label"
    # shellcheck disable=SC2086  # the words are to be split
    for size in small large; do (cd "$work" && milliseconds ${arguments//@/$size}); done
    echo
  done <<'COMMANDS'
check|check @.glsl
pack|pack @.glsl -o @.fplay
import|import @.glsl out
render GLSL, 320x180|render @.glsl --backend cpu --size 320x180 -o @.png
render bundle, 320x180|render @.fplay --backend cpu --size 320x180 -o @.png
render GLSL, 1920x1080|render @.glsl --backend cpu --size 1920x1080 -o @.png
yariv encode|yariv encode @.spv @.yariv
yariv decode|yariv decode @.yariv out
COMMANDS
}

compare_renderers
time_commands
