// Divisors that a compiler can tell are zero, and a NaN that must lose in min, max and clamp.
float edge(float where, float blur, float x) { return smoothstep(where, where + blur, x); }

void mainImage(out vec4 colour, in vec2 at) {
  vec2 uv = at / iResolution.xy;
  float none = 0., nan = sqrt(-at.x);
  colour.r = edge(.3, 0., uv.x);
  colour.g = clamp((uv.y - .4) / none, .2, .8);
  colour.b = max(nan, .1) + min(nan, .2) + clamp(nan, .3, .4);
}
