// Each frame moves the last one, so a draw that overtakes another shows.
#iChannel0 "self"

void mainImage(out vec4 colour, in vec2 at) {
  vec4 before = texelFetch(iChannel0, (ivec2(at) + ivec2(31, 67)) % ivec2(iResolution.xy), 0);
  colour = iFrame == 0 ? vec4(at / iResolution.xy, 0, 1) : vec4(before.gr, before.b + .3, 1);
}
