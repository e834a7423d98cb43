void mainImage(out vec4 colour, in vec2 at) {
  vec2 uv = at / iResolution.xy;
  vec4 stripes[5] = vec4[](texelFetch(iChannel0, ivec2(at) * ivec2(7, 2) - 60, 0),
                           texture(iChannel1, uv * 3. - 1.),
                           textureLod(iChannel2, uv * 2., uv.y * 5.),
                           texture(iChannel2, uv * 4.),
                           texture(iChannel3, vec3(sin(at.x / 10.), uv.y * 4. - 2., cos(at.x / 10.))));
  colour = stripes[int(uv.x * 5.)];
}
