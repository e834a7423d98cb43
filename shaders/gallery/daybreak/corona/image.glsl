// An eclipse whose rays are the spectrum of the show's music.
#include "../beat.glsl"

void mainImage(out vec4 colour, in vec2 at) {
  vec2 p = (2. * at - iResolution.xy) / iResolution.y;
  float beyond = length(p) - .36 - .015 * pulse(iTime);
  float ray = 96. * abs(atan(p.x, -p.y)) / kTurn;
  float pitch = (floor(ray) + .5) / 48.;
  float level = texture(iChannel0, vec2(.004 + .13 * pitch * pitch + .03 * pitch, .25)).r;
  float reach = .04 + .5 * level * level;

  vec3 hue = mix(vec3(1, .3, .12), vec3(.55, .3, 1), pitch);
  vec3 light = vec3(.015, .01, .04) + mix(hue, vec3(1, .6, .4), .5) * .55 * exp(-4.5 * beyond);
  light += hue * 2. * smoothstep(.36, .24, abs(fract(ray) - .5)) * smoothstep(reach, .4 * reach, beyond) *
           smoothstep(.02, .035, beyond);
  light += vec3(1, .9, .75) * 2.5 * exp(-90. * abs(beyond));
  colour = vec4((1. - exp(-light)) * mix(.05, 1., clamp(beyond * iResolution.y + 1., 0., 1.)), 1);
}
