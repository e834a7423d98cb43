#include "media/film.h"

#include <algorithm>
#include <cmath>

namespace fragplay::media {

bool Film::seek(double seconds) {
  // Time stamps are rounded, which must not put a time such as 2 / 30.0 into the frame before.
  constexpr double kMargin = 0.00051;
  const double elapsed = std::clamp(seconds, 0.0, 1e9);
  const double within = elapsed - length_ * std::floor((elapsed + kMargin) / length_);
  position_ = std::max(0.0, within);
  return show(std::max<Milliseconds>(0, static_cast<Milliseconds>(1000 * (within + kMargin))));
}

}  // namespace fragplay::media
