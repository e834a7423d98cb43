#iUniform float speed = 1. in { 0., 2. }
struct Hit { float t; vec2 uv[2]; bool is; };
const mat2 turn = mat2(.8, .6, -.6, .8);
float depth = iTime * speed;
Hit march(inout vec2 p, const float far, out int steps) {
  Hit hit;
  for (steps = 0; steps < 4 && p.x < far; steps++) hit.uv[steps & 1] = p *= turn;
  switch (steps) { case 1: hit.t = sqrt(-p.x); default: hit.is = true; }
  return hit;
}
void mainImage(out vec4 c, vec2 p) {
  int n;
  do c.xy += march(p, 3., n).t > 0. ? fwidth(p) : texture(iChannel0, p).rg; while (--n > 0);
  if (c.x > depth) discard;
}
