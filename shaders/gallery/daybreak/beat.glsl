// The music and the scenes share this. Every scene starts on a bar, so its own time is on the beat too.
const float kBeat = .5;
const float kTurn = 6.2831853;

// 1 on each beat, dying away before the next.
float pulse(float time) { return exp(-5. * fract(time / kBeat)); }

float scatter(vec2 at) {
  uvec2 cell = uvec2(ivec2(floor(at)));
  uint bits = cell.x * 0x2c1b3c6du ^ cell.y * 0x297a2d39u;
  bits = (bits ^ bits >> 15) * 0x68e31da5u;
  return float((bits ^ bits >> 13) >> 8) / 16777216.;
}
