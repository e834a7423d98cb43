#version 450
// The frame, turned upright and stretched over the window, under the premultiplied overlay.

layout(push_constant) uniform Target {
  vec2 size;
  bool encodes_srgb;  // where a window offers only such images, decode here what storing will encode again
} target;

layout(binding = 0) uniform sampler2D images[2];
layout(location = 0) out vec4 colour;

void main() {
  vec2 point = vec2(gl_FragCoord.x, target.size.y - gl_FragCoord.y) / target.size;
  vec4 overlay = texelFetch(images[1], min(ivec2(gl_FragCoord.xy), textureSize(images[1], 0) - 1), 0);
  vec3 value = overlay.rgb + textureLod(images[0], point, 0.0).rgb * (1.0 - overlay.a);
  if (target.encodes_srgb) value = mix(value / 12.92, pow((value + 0.055) / 1.055, vec3(2.4)), step(0.04045, value));
  colour = vec4(value, 1.0);
}
