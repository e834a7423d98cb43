// A flight through frames of light, one to each half beat.
#include "beat.glsl"
#iUniform float twist = .5 in { 0., 1. }
#iUniform color3 tint = color3(1., .5, .15)

float toHexagon(vec2 p) { return max(abs(p.y), dot(abs(p), vec2(.866, .5))); }

void mainImage(out vec4 colour, in vec2 at) {
  vec2 p = (2. * at - iResolution.xy) / iResolution.y;
  float flown = 2. * iTime / kBeat;
  vec3 light = tint * .04 / (.12 + length(p));
  for (float ahead = 0.; ahead < 18.; ++ahead) {
    float number = floor(flown) + ahead, depth = .3 * (number - flown + 1.);
    vec2 bend = .45 * twist * (sin(.21 * number + vec2(0, 2)) - sin(.21 * (flown - 1.) + vec2(0, 2)));
    float angle = .14 * twist * (number - flown) + .2 * iTime;
    vec2 q = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * (p * depth - bend);
    float gap = abs(toHexagon(q) - .8) + depth / iResolution.y;
    bool onBeat = int(number) % 4 == 0;
    vec3 lamp = onBeat ? mix(tint, vec3(1), .4) * (1. + 2.5 * pulse(iTime)) : tint;
    light += lamp * .012 / (gap + .004) * exp(-5. * gap) * smoothstep(5.2, 1., depth);
  }
  colour = vec4(1. - exp(-1.3 * light), 1);
}
