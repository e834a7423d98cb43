#pragma once

namespace fragplay::cpu {

struct CubeTexel {
  int x, y, face;
};

// The texel that lies just over an edge of a face: one of `outside`'s coordinates is -1 or `side`.
[[nodiscard]] CubeTexel over_the_edge(CubeTexel outside, int side);

}  // namespace fragplay::cpu
