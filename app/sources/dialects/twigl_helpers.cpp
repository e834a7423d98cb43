#include "sources/dialects/twigl_helpers.h"

namespace fragplay::sources {

// The simplex noise has the values of that in McEwan, Sheets, Richardson and Gustavson, "Efficient Computational Noise
// in GLSL" (2012), since pictures depend on them. It walks from corner to corner of a simplex, along the axes in the
// order of their rank. In 3D, a slope of no height is folded only where its x is positive, as that code's floats have
// it.
std::vector<compiler::Declaration> twigl_helpers() {
  return {
      {"PI", "const float PI = 3.141592653589793;"},
      {"PI2", "const float PI2 = 6.283185307179586;"},
      {"rotate2D", "mat2 rotate2D(float a) { return mat2(cos(a), sin(a), -sin(a), cos(a)); }"},
      {"rotate3D", R"(mat3 rotate3D(float angle, vec3 axis) {
        vec3 n = normalize(axis), s = sin(angle) * n;
        return mat3(cos(angle)) + (1. - cos(angle)) * outerProduct(n, n) + mat3(0, s.z, -s.y, -s.z, 0, s.x, s.y, -s.x, 0);
      })"},
      {"hsv", R"(vec3 hsv(float hue, float saturation, float value) {
        vec3 pure = clamp(abs(6. * fract(hue + vec3(3, 2, 1) / 3.) - 3.) - 1., 0., 1.);
        return value * mix(vec3(1), pure, saturation);
      })"},
      {"fsnoise", "float fsnoise(vec2 at) { return fract(43758.5453 * sin(dot(at, vec2(12.9898, 78.233)))); }"},
      {"fsnoiseDigits",
       "float fsnoiseDigits(vec2 at) { return fract(437.585453 * sin(dot(at, vec2(.129898, .78233)))); }"},
      {"_fpShuffle", R"(float _fpShuffle(float hash, float cell, float corner) {
        float n = hash + cell - 289. * floor(cell * (1. / 289.)) + corner;
        n *= 34. * n + 1.;
        return n - 289. * floor(n * (1. / 289.));
      })"},
      {"_fpWavelet", R"(float _fpWavelet(vec4 slope, vec4 offset, float reach) {
        float fade = max(reach - dot(offset, offset), 0.);
        fade *= fade;
        return fade * fade * dot(slope, offset) * (1.79284291 - .85373472 * dot(slope, slope));
      })"},
      {"snoise2D", R"(float snoise2D(vec2 at) {
        const float unskew = .211324865;
        vec2 cell = floor(at + dot(at, vec2(.366025404))), inside = at - cell + dot(cell, vec2(unskew));
        vec2 rank = inside.x > inside.y ? vec2(1, 0) : vec2(0, 1);
        float sum = 0.;
        for (float k = 0.; k < 3.; k++) {
          vec2 corner = step(2. - k, rank);
          float along = 2. * fract(_fpShuffle(_fpShuffle(0., cell.y, corner.y), cell.x, corner.x) * (1. / 41.)) - 1.;
          sum += _fpWavelet(vec4(along - floor(along + .5), abs(along) - .5, 0, 0), vec4(inside - corner + k * unskew, 0, 0), .5);
        }
        return 130. * sum;
      })"},
      {"snoise3D", R"(float snoise3D(vec3 at) {
        vec3 cell = floor(at + dot(at, vec3(1. / 3.))), inside = at - cell + dot(cell, vec3(1. / 6.));
        vec3 wins = step(inside.yzz, inside.xyx), rank = vec3(wins.x + wins.z, 1. - wins.x + wins.y, 2. - wins.y - wins.z);
        float sum = 0.;
        for (float k = 0.; k < 4.; k++) {
          vec3 corner = step(3. - k, rank);
          float hash = 0.;
          for (int axis = 2; axis >= 0; axis--) hash = _fpShuffle(hash, cell[axis], corner[axis]);
          vec2 place = floor(vec2(hash + .5) / vec2(7, 1));
          place = 4. * (place - 7. * floor((place + .5) / 7.)) - 13.;
          float height = 14. - abs(place.x) - abs(place.y);
          if (height < sign(place.x)) place -= 14. * sign(place);
          sum += _fpWavelet(vec4(place, height, 0) / 14., vec4(inside - corner + k / 6., 0), .6);
        }
        return 42. * sum;
      })"},
      {"snoise4D", R"(float snoise4D(vec4 at) {
        const float unskew = .138196601;
        vec4 cell = floor(at + dot(at, vec4(.309016994))), inside = at - cell + dot(cell, vec4(unskew)), rank = vec4(0);
        for (int a = 0; a < 4; a++) for (int b = a + 1; b < 4; b++) {
          float wins = step(inside[b], inside[a]);
          rank[a] += wins;
          rank[b] += 1. - wins;
        }
        float sum = 0.;
        for (float k = 0.; k < 5.; k++) {
          vec4 corner = step(4. - k, rank);
          float hash = 0.;
          for (int axis = 3; axis >= 0; axis--) hash = _fpShuffle(hash, cell[axis], corner[axis]);
          vec3 place = floor(7. * fract(hash * (1. / vec3(294, 49, 7)))) * (1. / 7.) - 1.;
          float height = 1.5 + place.x + place.y + place.z;
          sum += _fpWavelet(vec4(height < 0. ? place + 1. : place, height), inside - corner + k * unskew, .6);
        }
        return 49. * sum;
      })"},
  };
}

}  // namespace fragplay::sources
