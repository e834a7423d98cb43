#version 300 es
precision mediump float;
uniform float u_time, time; uniform sampler2D backbuffer, u_buffer0, other;
layout(std140) uniform B { mat2 m; } b;
in vec2 v_texcoord; layout(location = 0) out vec4 c;
void main() {
#ifdef BUFFER_0
  c = texture2D(other, b.m[int(time)]);
#else
  c = texture(backbuffer, v_texcoord) + texelFetch(u_buffer0, ivec2(gl_FragCoord), 0) * (u_time > 1. ? 1. : .5);
#endif
}
