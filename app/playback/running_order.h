#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "demo/show.h"

namespace fragplay {

// One playing of a clip. Times are in seconds from the start of the show's first round.
struct Slot {
  std::int64_t number = 0;  // counts on from round to round
  std::size_t clip = 0;
  double start = 0;
  double end = 0;  // infinite if nothing follows
  double fade = 0;
  double round_start = 0;  // when the music began

  // How much of it shows, from 0 to 1, over the slot before.
  [[nodiscard]] double progress(double seconds) const;
};

// Which scene of a show plays when. An ordinary demo is one endless slot. So is, in effect, the first slot before the
// start, and the last after the end of a show that does not loop.
class RunningOrder {
 public:
  explicit RunningOrder(const Demo& demo);

  [[nodiscard]] Slot at(double seconds);
  // Empty before the first and after the last.
  [[nodiscard]] std::optional<Slot> numbered(std::int64_t number);

 private:
  void lay_out(std::int64_t round);

  std::shared_ptr<const Show> show_;
  bool loops_;
  double length_;
  std::int64_t round_ = -1;  // the one that these two are for
  std::vector<std::size_t> clips_;
  std::vector<double> starts_;
};

enum class Ending : std::uint8_t { not_yet, stop, restart };

// What a player that began at `start` does with the demo at `seconds`. A show that loops goes round by itself.
[[nodiscard]] Ending ending_at(const Demo& demo, double start, double seconds);

}  // namespace fragplay
