#version 450
// The work of a small ray marcher, with which a GPU's fragment and compute pipelines are timed against each other.
layout(location = 0) out vec4 colour;

void main() {
  vec3 point = vec3(gl_FragCoord.xy * 0.01, 0.0);
  for (int i = 0; i < 400; ++i) point += 0.1 * sin(point.yzx * 1.7 + length(point));
  colour = vec4(fract(point), 1.0);
}
