#include "demo/demo.h"

#include <cmath>

namespace fragplay {

Vec4 Parameter::value_at(double seconds) const {
  if (sweep == 0) return value;
  const auto share = static_cast<float>(std::abs(std::remainder(seconds / sweep, 2.0)));
  Vec4 swept{};
  for (std::size_t i = 0; i < swept.size(); ++i) swept[i] = minimum[i] + (maximum[i] - minimum[i]) * share;
  return swept;
}

}  // namespace fragplay
