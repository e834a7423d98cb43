#version 450
// The plain fade of a show, from channel 0 to channel 1. It keeps to the module interface.

layout(set = 0, binding = 0) uniform Uniforms {
  layout(offset = 0) vec2 resolution;
  layout(offset = 64) vec2 coord_scale;
  layout(offset = 72) vec2 coord_offset;
  layout(offset = 368) float progress;
};
layout(set = 0, binding = 1) uniform sampler2D outgoing;
layout(set = 0, binding = 2) uniform sampler2D incoming;
layout(constant_id = 2000) const bool keeps_alpha = false;
layout(location = 0) out vec4 colour;

void main() {
  vec2 at = (gl_FragCoord.xy * coord_scale + coord_offset) / resolution;
  vec4 from = textureLod(outgoing, at, 0), to = textureLod(incoming, at, 0);
  // What is clear has no colour to give.
  float alpha = keeps_alpha ? mix(from.a, to.a, progress) : 1;
  float share = keeps_alpha && alpha > 0 ? to.a * progress / alpha : progress;
  colour = vec4(mix(from.rgb, to.rgb, share), alpha);
}
