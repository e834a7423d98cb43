#pragma once

#include <bitset>
#include <span>

#include "demo/demo.h"

namespace fragplay {

// What a demo's parameters hold as it plays.
class ParameterValues {
 public:
  ParameterValues() = default;
  // Those that `old` has too keep their state. `parameters` must outlive this.
  ParameterValues(std::span<const Parameter> parameters, const ParameterValues& old);

  // Without a value, it is again as the demo has it.
  void set(int index, std::optional<Vec4> value);
  // Moves those that are animated, and ends the events that an earlier frame has seen.
  void go_to(double seconds, int frame);
  // Call when the frame is drawn.
  void note_seen();

  [[nodiscard]] bool is_set(int index) const { return is_set_[index]; }
  [[nodiscard]] const std::array<Vec4, kMaxParameters>& all() const { return values_; }

 private:
  std::span<const Parameter> parameters_;
  std::array<Vec4, kMaxParameters> values_{};
  std::bitset<kMaxParameters> is_set_, is_seen_;
  int frame_ = 0;
};

}  // namespace fragplay
