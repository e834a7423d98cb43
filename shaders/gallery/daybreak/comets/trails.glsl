// Nine comets draw into a buffer that drifts outward and fades. It is empty each time that the scene starts.
#include "../beat.glsl"

vec2 comet(float number, float time) {
  float angle = kTurn * number / 9. + 1.1 * time;
  return (.42 + .3 * sin(kTurn * time / (4. * kBeat) + 2.094 * number)) * vec2(1.5 * cos(angle), sin(angle));
}

void mainImage(out vec4 colour, in vec2 at) {
  vec2 p = (2. * at - iResolution.xy) / iResolution.y;
  float step = clamp(iTimeDelta, .001, .1);
  colour = texture(iChannel0, (at / iResolution.xy - .5) * exp(-.55 * step) + .5) * exp(-1.1 * step);
  for (float number = 0.; number < 9.; ++number) {
    vec2 from = comet(number, iTime - step), way = comet(number, iTime) - from;
    float gap = length(p - from - way * clamp(dot(p - from, way) / (dot(way, way) + 1e-9), 0., 1.));
    vec3 hue = .55 + .45 * cos(kTurn * (number / 22. + vec3(.55, .68, .85)));
    colour.rgb = max(colour.rgb, hue * (2. + 5. * pulse(iTime)) / (1. + 9000. * gap * gap));
  }
}
