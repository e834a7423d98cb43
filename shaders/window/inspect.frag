#version 450
// Copies channel 0 from coord_offset on, for the viewer's buffer view and pixel value. It keeps to the module interface.

layout(set = 0, binding = 0) uniform Uniforms { layout(offset = 72) vec2 coord_offset; };
layout(set = 0, binding = 1) uniform sampler2D channel;
layout(location = 0) out vec4 colour;

void main() { colour = texelFetch(channel, ivec2(gl_FragCoord.xy + coord_offset), 0); }
