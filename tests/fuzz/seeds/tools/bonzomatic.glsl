#version 420 core
uniform float fGlobalTime;
uniform vec2 v2Resolution;
uniform sampler1D texFFT;
layout(r32ui) uniform coherent uimage2D[3] computeTex;
layout(location = 0) out vec4 out_color;
void main(void) {
  uint before = imageAtomicAdd(computeTex[0], ivec2(gl_FragCoord.xy), 1u);
  out_color = texture(texFFT, fGlobalTime / v2Resolution.x) + float(before);
}
