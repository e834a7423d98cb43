// A constant array is a shared table, one that is written at a run-time index is memory, and only the components of a
// texel that are used are read.
const float kLevels[] = float[](.1, .3, .5, .7, .9);

void mainImage(out vec4 colour, vec2 at) {
  float counts[8];
  counts[int(at.x) & 7] = kLevels[int(at.y)];
  colour.x = counts[iFrame];
  colour.y = texture(iChannel0, at / 64.).z + texelFetch(iChannel1, ivec2(0), 0).x;
}
