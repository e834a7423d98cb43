// What no pixel affects runs once a draw, also inside a loop once that is unrolled.
void mainImage(out vec4 colour, vec2 at) {
  vec2 uv = at / iResolution.xy;
  for (int i = 1; i <= 3; i++) colour.x += uv.x * sin(iTime * float(i));
  colour.y = length(uv - .5);
}
