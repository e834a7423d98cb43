#include "demo/demo.h"

#include <algorithm>
#include <cmath>

namespace fragplay {
namespace {

Vec4 mixed(const Vec4& from, const Vec4& to, double share) {
  Vec4 value{};
  for (std::size_t i = 0; i < value.size(); ++i) value[i] = from[i] + (to[i] - from[i]) * static_cast<float>(share);
  return value;
}

}  // namespace

std::string Credits::byline() const {
  return (title.empty() ? "Untitled" : title) + (author.empty() ? "" : ", by ") + author;
}

bool Parameter::has_range(int component) const {
  const float span = maximum[component] - minimum[component];
  return span > 0 && std::abs(minimum[component]) + span < 1e30F;
}

Vec4 Parameter::value_at(double seconds) const {
  if (keys.empty()) return sweep == 0 ? value : mixed(minimum, maximum, std::abs(std::remainder(seconds / sweep, 2.0)));
  const auto next = std::ranges::upper_bound(keys, seconds + kTimeMargin, {}, &Keyframe::at);
  if (next == keys.begin()) return next->value;
  const Keyframe& last = *std::prev(next);
  if (next == keys.end() || next->curve == Keyframe::Curve::step || kind == Kind::boolean) return last.value;

  const double share = std::max(seconds - last.at, 0.0) / (next->at - last.at);
  const bool eases = next->curve == Keyframe::Curve::smooth;
  Vec4 between = mixed(last.value, next->value, eases ? share * share * (3 - 2 * share) : share);
  if (kind == Kind::integer) {
    for (float& component : between) component = std::round(component);
  }
  return between;
}

}  // namespace fragplay
