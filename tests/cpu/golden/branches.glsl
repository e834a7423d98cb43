// A small branch becomes a select, a uniform one a jump, and a large divergent one is masked.
void mainImage(out vec4 colour, vec2 at) {
  if (at.y > 20.) colour.x = at.x * 2.;
  if (iTime > 5.) colour.y = exp2(at.y);
  if (at.x < 41.) {
    colour.z = atan(at.y, at.x) + acos(at.y / 99.);
  } else {
    colour.z = log2(at.x);
  }
}
