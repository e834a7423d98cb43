// The sun behind seven ridges. The show plays it twice, with other keyframes.
#include "beat.glsl"
#iUniform float sun = 0.1 in { -0.3, 0.4 }
#iUniform float exposure = 1. in { 0., 1. }
#iUniform color3 haze = color3(1., .48, .25)

float crest(float x, float seed) {
  float height = 0.;
  for (float weight = .5; weight > .02; weight *= .45, x *= 2.1) {
    height += weight * mix(scatter(vec2(x, seed)), scatter(vec2(x + 1., seed)), fract(x));
  }
  return height;
}

void mainImage(out vec4 colour, in vec2 at) {
  vec2 p = (at - .5 * iResolution.xy) / iResolution.y;
  float day = smoothstep(-.32, .2, sun), away = length(p - vec2(.15, sun));
  vec3 glow = haze * (.1 + .9 * day) * (.35 + exp(-2.5 * away));
  vec3 light = mix(glow, mix(vec3(.01, .01, .05), vec3(.14, .26, .55), day), smoothstep(-.1, .55, p.y));

  vec2 cell = 70. * p;
  light += (1. - day) * step(.975, scatter(cell)) * smoothstep(.22, 0., length(fract(cell) - .5));
  light += vec3(1, .85, .6) * (smoothstep(.064, .06, away) + .35 * day * exp(-11. * away));

  for (float near = 0.; near < 7.; ++near) {
    float x = p.x * (5. - .55 * near) + iTime * (.02 + .025 * near);
    float below = (.16 + .012 * near) * crest(x, near) - .07 - .062 * near - p.y;
    vec3 ground = mix(.85 * glow, vec3(.015, .012, .04), sqrt((near + .6) / 6.8)) + .25 * glow * below * (6. - near) / 3.;
    light = mix(light, ground, clamp(below * iResolution.y + .5, 0., 1.));
  }
  colour = vec4(exposure * pow(light, vec3(.8)), 1);
}
