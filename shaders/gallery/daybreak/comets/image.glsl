void mainImage(out vec4 colour, in vec2 at) {
  colour = vec4(vec3(.01, .015, .05) + 1. - exp(-texture(iChannel0, at / iResolution.xy).rgb), 1);
}
