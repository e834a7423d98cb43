#version 450
// One triangle that covers the viewport. Shaders see the depth as gl_FragCoord.z, which is 0.5 on the site.
void main() {
  vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
  gl_Position = vec4(4.0 * corner - 1.0, 0.5, 1.0);
}
