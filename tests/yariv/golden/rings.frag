#version 450
// Uses most of the forms that the codec has.
layout(binding = 0) uniform Block { vec3 size; float time; mat3 turn; vec4 tints[2]; } block;
layout(binding = 1) uniform sampler2D picture;
layout(location = 0) out mediump vec4 colour;

struct Ring { vec2 centre; float radii[3]; };
const float kWidths[3] = float[](0.0, 0.02, 1e-40);

float edge(Ring ring, vec2 point, int which) { return abs(length(point - ring.centre) - ring.radii[which]); }

void main() {
  vec2 point = gl_FragCoord.xy / block.size.yx;
  Ring rings[2];
  vec4 sum = vec4(0);
  for (int i = 0; i < 6; ++i) {
    rings[i & 1].centre = (block.turn * vec3(point, float(i))).zx;
    rings[i & 1].radii[i % 3] = -sin(block.time * float(i << 2));
    if (edge(rings[i & 1], point, i % 3) < kWidths[i / 2] || i == 5) continue;
    switch (i) {
      case 1: sum.zy += texture(picture, point, 1.0).ra; break;
      case 2: sum.wxy = textureLod(picture, point.yx, 2.0).bgr; break;
      case 3: discard;
      default: sum += block.tints[i & 1].wzyx * dot(point, dFdx(point));
    }
  }
  colour = sum.x >= 1.0 ? sum : vec4(sum.xyz, texelFetch(picture, ivec2(point), 0).a);
}
