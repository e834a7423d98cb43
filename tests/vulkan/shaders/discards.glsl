// Pixels whose neighbours were discarded still have derivatives.
void mainImage(out vec4 colour, in vec2 at) {
  if ((int(at.x) + int(at.y)) % 3 == 0) discard;
  vec2 ramp = at * at / iResolution.xy;
  colour.rg = vec2(dFdx(ramp.x), dFdy(ramp.y)) / 2.;
}
