// Remainders and quotients of negative numbers, by constants and by values that change across the picture.
void mainImage(out vec4 colour, in vec2 at) {
  ivec2 n = ivec2(at) - ivec2(iResolution.xy) / 2;
  int divisor = n.y == 0 ? 1 : n.y;
  colour.rgb = vec3(float(n.x % 96) / 96., float(n.x % divisor) / float(divisor), fract(float(n.x / divisor) / 8.));
}
