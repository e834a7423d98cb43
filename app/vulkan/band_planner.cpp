#include "vulkan/band_planner.h"

#include <algorithm>

#include "spirv/passes/to_compute.h"

namespace fragplay::vulkan {
namespace {

constexpr double kMostTexels = 1 << 21;
constexpr double kGrowth = 4;
constexpr double kLongestTargetSeconds = 0.8;
constexpr double kTinyTexels = 4096;  // A first draw is not cut this fine just to be careful.

}  // namespace

BandPlanner::BandPlanner(bool software)
    : target_seconds_(software ? kLongestTargetSeconds : 0.1), bands_of_first_draw_(software ? 4 : 64) {}

Band BandPlanner::next(Size area, const Band& before) const {
  const double most =
      knows_the_cost_ ? kMostTexels : std::max(static_cast<double>(area.area()) / bands_of_first_draw_, kTinyTexels);
  const int texels = static_cast<int>(std::clamp(band_texels_, kFirstTexels, std::min(most, kMostTexels)));
  const auto at_most = [](int wanted, int left) {
    return wanted >= left ? left : wanted / spirv::kGroupSide * spirv::kGroupSide;
  };

  Band band{before.x + before.size.width, before.y};
  if (band.x == area.width) band = {0, before.y + before.size.height};
  const int rows_left = area.height - band.y;
  band.size = {area.width, band.x == 0 ? at_most(texels / area.width, rows_left) : 0};
  if (band.size.height == 0) {
    band.size = {at_most(texels / spirv::kGroupSide, area.width - band.x), std::min(spirv::kGroupSide, rows_left)};
  }
  band.ends_draw = band.x + band.size.width == area.width && band.size.height == rows_left;
  return band;
}

void BandPlanner::record(const Band& band, double seconds) {
  seconds = std::max(seconds, 1e-9);
  const auto texels = static_cast<double>(band.size.area());
  // A GPU takes as long over a few texels as over enough to fill it, so cutting finer than that gains nothing.
  least_seconds_ = std::min(least_seconds_, seconds);
  const double filled_seconds = 2 * least_seconds_;
  const double affordable = texels * std::clamp(filled_seconds, target_seconds_, kLongestTargetSeconds) / seconds;

  draw_.seconds += seconds;
  draw_.texels += texels;
  draw_.proven_texels = std::max(draw_.proven_texels, std::min(kGrowth * texels, affordable));
  if (seconds > filled_seconds) draw_.safe_texels = std::min(draw_.safe_texels, affordable);

  // Once the picture is known, its cheap parts must not let the bands grow before its costly ones come round again.
  const bool may_grow = band.ends_draw || !knows_the_cost_;
  band_texels_ = std::min(may_grow ? draw_.proven_texels : band_texels_, draw_.safe_texels);
  if (may_grow) seconds_per_texel_ = draw_.seconds / draw_.texels;
  if (!band.ends_draw) return;
  knows_the_cost_ = true;
  draw_ = {};
}

}  // namespace fragplay::vulkan
