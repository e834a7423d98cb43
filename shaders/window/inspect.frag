#version 450
// What the viewer shows in place of a frame: a buffer, the marks of NaN and infinity, or a heat map. With no marks and
// no heat it copies the picture unchanged, from coord_offset on. It keeps to the module interface.

layout(set = 0, binding = 0) uniform Uniforms {
  layout(offset = 72) vec2 coord_offset;
  layout(offset = 368) vec4 marked;  // 1 for each component that is looked at
  layout(offset = 384) vec2 floats_per_pixel;
  layout(offset = 392) vec2 cells_per_pixel;  // 0 without a heat map
};
layout(set = 0, binding = 1) uniform sampler2D picture;
layout(set = 0, binding = 2) uniform sampler2D floats;
layout(set = 0, binding = 3) uniform sampler2D heat;
layout(location = 0) out vec4 colour;

const uint kInfinity = 0x7f800000u;  // NaN is above it. A driver may take isnan() to be false.

uint largest_magnitude(ivec2 at) {
  uvec4 bits = (floatBitsToUint(texelFetch(floats, at, 0)) & 0x7fffffffu) * uvec4(marked);
  return max(max(bits.r, bits.g), max(bits.b, bits.a));
}

void main() {
  colour = texelFetch(picture, ivec2(gl_FragCoord.xy + coord_offset), 0);
  if (marked.r == 0. && cells_per_pixel.x == 0.) return;

  // In grey, so that no colour of the shader's passes for one of these.
  vec3 clamped = mix(vec3(0), min(colour.rgb, 1.), greaterThan(colour.rgb, vec3(0)));
  colour = vec4(vec3(.6 * dot(clamped, vec3(.3, .59, .11))), 1);
  if (cells_per_pixel.x > 0.) {
    colour.rgb = .3 * colour.rgb + .82 * texelFetch(heat, ivec2(gl_FragCoord.xy * cells_per_pixel), 0).rgb;
  }
  if (marked.r == 0.) return;

  // A mark spreads to the next pixels, or a lone one would hardly be seen.
  ivec2 at = ivec2(gl_FragCoord.xy * floats_per_pixel);
  uint worst = largest_magnitude(at);
  if (worst < kInfinity) {
    worst = max(max(largest_magnitude(at + ivec2(1, 0)), largest_magnitude(at - ivec2(1, 0))),
                max(largest_magnitude(at + ivec2(0, 1)), largest_magnitude(at - ivec2(0, 1))));
  }
  if (worst >= kInfinity) colour.rgb = worst == kInfinity ? vec3(0, 1, 1) : vec3(1, 0, 1);
}
