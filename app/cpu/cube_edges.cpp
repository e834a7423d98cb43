#include "cpu/cube_edges.h"

#include <array>

namespace fragplay::cpu {
namespace {

// A texel of a cube as a point whose coordinates are odd on the face, and plus or minus the side out through it.
using CubePoint = std::array<int, 3>;

struct FaceAxes {
  int across, across_sign, up, up_sign;
};
constexpr FaceAxes kFaceAxes[] = {{2, -1, 1, -1}, {2, 1, 1, -1}, {0, 1, 2, 1},
                                  {0, 1, 2, -1},  {0, 1, 1, -1}, {0, -1, 1, -1}};

}  // namespace

CubeTexel over_the_edge(CubeTexel outside, int side) {
  const auto [x, y, face] = outside;
  const FaceAxes& from = kFaceAxes[face];
  CubePoint point{};
  point[from.across] = from.across_sign * (2 * x + 1 - side);
  point[from.up] = from.up_sign * (2 * y + 1 - side);
  point[face / 2] = (face % 2 == 0 ? 1 : -1) * (side - 1);
  const int axis = x < 0 || x == side ? from.across : from.up;
  const int neighbour = 2 * axis + (point[axis] < 0);
  const FaceAxes& to = kFaceAxes[neighbour];
  return {(to.across_sign * point[to.across] + side - 1) / 2, (to.up_sign * point[to.up] + side - 1) / 2, neighbour};
}

}  // namespace fragplay::cpu
