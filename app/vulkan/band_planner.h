#pragma once

#include <cstddef>
#include <limits>

#include "base/size.h"

namespace fragplay::vulkan {

// A rectangle of a draw that the GPU gets as one command.
struct Band {
  int x = 0;
  int y = 0;
  Size size;
  bool ends_draw = false;

  [[nodiscard]] bool is_whole_draw() const { return x == 0 && y == 0 && ends_draw; }
};

// Cuts the draws of one program into bands, by what its earlier bands took. Windows and amdgpu reset a GPU that stays
// in one submission for 2 s, and a submission cannot be cancelled.
class BandPlanner {
 public:
  // Nothing resets a `software` driver, and its threads stand idle at the end of each band, so it gets longer ones.
  explicit BandPlanner(bool software = false);

  // What a submission should take: far enough below the limit for a shader whose cost leaps.
  [[nodiscard]] double target_seconds() const { return target_seconds_; }

  // The band of a draw of `area` that follows `before`; an empty one starts the draw. Its origin is a multiple of
  // spirv::kGroupSide.
  [[nodiscard]] Band next(Size area, const Band& before) const;
  // Bands are recorded in the order in which they were drawn, perhaps after later ones were planned.
  void record(const Band& band, double seconds);

  // Whether a whole draw has been measured.
  [[nodiscard]] bool knows_the_cost() const { return knows_the_cost_; }
  [[nodiscard]] double expected_seconds(const Band& band) const {
    return seconds_per_texel_ * static_cast<double>(band.size.area());
  }

 private:
  static constexpr double kFirstTexels = 256;
  static constexpr double kUnbounded = std::numeric_limits<double>::infinity();

  // What the bands of one draw have shown so far.
  struct Findings {
    double seconds = 0;
    double texels = 0;
    double proven_texels = 0;         // how far the largest band lets the next ones grow
    double safe_texels = kUnbounded;  // how many the costliest part of the picture allows
  };

  double target_seconds_;
  double bands_of_first_draw_;  // at least, since a cheap sky says nothing of the rest
  double band_texels_ = kFirstTexels;
  double seconds_per_texel_ = 0;
  double least_seconds_ = kUnbounded;  // of any band
  bool knows_the_cost_ = false;
  Findings draw_;
};

}  // namespace fragplay::vulkan
