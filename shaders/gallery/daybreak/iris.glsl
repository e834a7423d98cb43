// A transition, as gl-transitions writes them: the next scene opens from the centre, behind a bright rim.
vec4 transition(vec2 uv) {
  float inside = progress * (.5 * length(vec2(ratio, 1)) + .1) - length((uv - .5) * vec2(ratio, 1));
  vec4 colour = mix(getFromColor(uv), getToColor(uv), smoothstep(0., .04, inside));
  return colour + vec4(1, .8, .5, 0) * sin(3.14159 * progress) * exp(-70. * abs(inside - .02));
}
