#!/usr/bin/env bash
# usage: build_scripts/growth.sh [SHAPE...]
#
# Measures how CPU time and memory grow with the input: each shape at about the usual size, and at 10 and 100 times that.
# FRAGPLAY may name a program that is built already.
set -euo pipefail
export LC_ALL=C
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
source "$root/build_scripts/packages.sh"
install_packages time
[ -n "${FRAGPLAY:-}" ] || "$root/build_scripts/build.sh"
fragplay=$(realpath "${FRAGPLAY:-$root/build/fragplay}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Prints TEXT COUNT times, with each copy's number for @.
repeat() { seq "$2" | sed "s|.*|${1//@/\&}|"; }
in_main() { echo "void mainImage(out vec4 o, vec2 p) { float d = p.x, e = p.y; $1 o = vec4(d, e, 0, 1); }"; }
small_shader() { in_main "$(repeat 'd = sin(d * @.1 + e); e += d;' 30)" | tr '\n' ' '; }

# Each shape writes the file or folder "source", at $1 times the usual size.
shape_statements() { in_main "$(repeat 'd = max(sin(d * @.1 + e), .@); e += d;' $((100 * $1)))" >source; }
shape_functions() {
  { repeat 'float f@(float d) { return sin(d) * @.; }' $((20 * $1)) && in_main "$(repeat 'd += f@(d);' $((20 * $1)))"; } >source
}
shape_ifs() { in_main "$(repeat 'if (d < @.) { d = atan(d, e); e += d; }' $((20 * $1)))" >source; }
shape_else_ifs() {
  local chain
  chain=$(repeat 'if (d < @.) e = atan(e, @.); else' 20 | tr '\n' ' ')
  in_main "$(repeat "$chain e = 0.; d += e;" "$1")" >source
}
shape_loops() { in_main "$(repeat 'for (int i = 0; i < 99; i++) { d = sin(d * @.1 + e); if (d > .9) break; }' $((5 * $1)))" >source; }
shape_cases() { in_main "switch (int(d)) { $(repeat 'case @: d = sin(e * @.5); break;' $((20 * $1))) }" >source; }
shape_constants() {
  { echo "const vec4 t[] = vec4[]($(repeat 'vec4(@, .@, 1, 2),' $((300 * $1))) vec4(0));" && in_main 'd = t[int(d)].y;'; } >source
}
shape_macros() { { repeat '#define A@(x) (x * x + @.)' $((50 * $1)) && in_main "$(repeat 'd = A@(d);' $((50 * $1)))"; } >source; }
shape_includes() {
  for i in $(seq $((5 * $1))); do echo "float f$i(float d) { return sin(d) * $i.; }" >"$i.glsl"; done
  { repeat '#include "@.glsl"' $((5 * $1)) && in_main "$(repeat 'd += f@(d);' $((5 * $1)))"; } >source
}
shape_passes() { # 64 is the limit
  mkdir source && small_shader >source/a.glsl
  { repeat '[[pass]]\nbuffer = "@"\ncode = "a.glsl"' $(($1 < 64 ? $1 - 1 : 63)) && printf '[[pass]]\ncode = "a.glsl"\n'; } >source/fragplay.toml
}
shape_json_demos() {
  local shader
  shader="{\"renderpass\": [{\"type\": \"image\", \"code\": \"$(small_shader)\"}]}"
  echo "[$(repeat "$shader," $(($1 - 1))) $shader]" >source
}
shape_folder_demos() {
  mkdir source
  for i in $(seq "$1"); do small_shader >"source/$i.glsl"; done
}

# Prints the CPU time and the peak memory of one command.
measure() {
  rm -rf imported
  local TIMEFORMAT='%3U %3S'
  { time command time -f %M -o memory "$fragplay" "$@" >/dev/null 2>log; } 2>seconds || { cat log >&2 && return 1; }
  paste seconds memory | awk '{ printf "%7.0f ms%5.0f MB", 1000 * ($1 + $2), $3 / 1024 }'
}

shapes=("$@")
[ ${#shapes[@]} -gt 0 ] || mapfile -t shapes < <(compgen -A function shape_ | sed 's/^shape_//')
printf '%-18s' '' && printf '%18s' check render pack 'render bundle' import && echo
for shape in "${shapes[@]}"; do
  for times in 1 10 100; do
    rm -rf source
    "shape_$shape" "$times"
    printf '%-13s%5s' "$shape" "x$times"
    measure check source
    measure render source --backend cpu --size 16x16 -o frame.png
    measure pack source -o packed.fplay
    measure render packed.fplay --backend cpu --size 16x16 -o frame.png
    measure import source imported
    echo
  done
done
