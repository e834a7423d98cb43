#include "playback/running_order.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fragplay {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

// std::shuffle differs from one standard library to the next, and every player must have the same order.
std::vector<std::size_t> order_of_round(std::size_t count, std::optional<std::int64_t> seed) {
  std::vector<std::size_t> order(count);
  auto state = static_cast<std::uint64_t>(seed.value_or(0)) * count;
  for (std::size_t index = 0; index < count; ++index) {
    std::uint64_t random = ++state * 0x9e3779b97f4a7c15;
    for (int round = 0; round < 2; ++round) random = (random ^ random >> 29) * 0xbf58476d1ce4e5b9;
    order[index] = index;
    if (seed) std::swap(order[index], order[(random >> 32) % (index + 1)]);
  }
  return order;
}

}  // namespace

double Slot::progress(double seconds) const {
  return fade == 0 || seconds + kTimeMargin >= start + fade ? 1 : std::max((seconds - start) / fade, 0.0);
}

RunningOrder::RunningOrder(const Demo& demo)
    : show_(demo.show), loops_(demo.scene.window.loop), length_(show_ ? show_->length() : kNever) {}

void RunningOrder::lay_out(std::int64_t round) {
  const std::size_t count = show_->clips.size();
  // Two scenes that never follow themselves can only take turns.
  const std::int64_t seed = show_->shuffle && count > 2 ? round : 0;
  if (round_ == seed) return;
  round_ = seed;
  clips_ = order_of_round(count, show_->shuffle ? std::optional(seed) : std::nullopt);
  if (seed > 0 && clips_.front() == order_of_round(count, seed - 1).back()) std::swap(clips_[0], clips_[1]);
  starts_ = std::vector<double>(count + 1);
  for (std::size_t place = 0; place < count; ++place) {
    starts_[place + 1] = starts_[place] + show_->clips[clips_[place]].length;
  }
}

Slot RunningOrder::at(double seconds) {
  if (!show_) return *numbered(0);
  const double time = std::clamp(seconds + kTimeMargin, 0.0, 1e15);
  const auto round = static_cast<std::int64_t>(loops_ ? time / length_ : 0);
  lay_out(round);
  const double within = time - static_cast<double>(round) * length_;
  const auto next = std::upper_bound(starts_.begin() + 1, starts_.end() - 1, within);
  return *numbered(round * std::ssize(clips_) + (next - starts_.begin() - 1));
}

std::optional<Slot> RunningOrder::numbered(std::int64_t number) {
  if (!show_) return number == 0 ? std::optional(Slot{.end = kNever}) : std::nullopt;
  const std::int64_t count = std::ssize(show_->clips);
  if (number < 0 || (!loops_ && number >= count)) return std::nullopt;
  const std::int64_t round = number / count;
  const std::int64_t place = number % count;
  lay_out(round);
  const double round_start = static_cast<double>(round) * length_;
  return Slot{.number = number,
              .clip = clips_[place],
              .start = round_start + starts_[place],
              .end = loops_ || place + 1 < count ? round_start + starts_[place + 1] : kNever,
              .fade = show_->clips[clips_[place]].fade,
              .round_start = round_start};
}

Ending ending_at(const Demo& demo, double start, double seconds) {
  const WindowDefaults& defaults = demo.scene.window;
  if (!defaults.length || seconds < *defaults.length) return Ending::not_yet;
  if (!defaults.loop) return Ending::stop;
  // One that starts beyond its end must still get as far as a frame.
  return demo.show || seconds < start + 0.01 ? Ending::not_yet : Ending::restart;
}

}  // namespace fragplay
