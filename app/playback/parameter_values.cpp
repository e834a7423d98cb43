#include "playback/parameter_values.h"

#include <algorithm>

namespace fragplay {

ParameterValues::ParameterValues(std::span<const Parameter> parameters, const ParameterValues& old)
    : parameters_(parameters), frame_(old.frame_) {
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    values_.at(index) = parameters[index].value;
    const auto same = std::ranges::find(old.parameters_, parameters[index]);
    if (same == old.parameters_.end()) continue;
    const auto old_index = static_cast<std::size_t>(same - old.parameters_.begin());
    values_[index] = old.values_[old_index];
    is_set_[index] = old.is_set_[old_index];
    is_seen_[index] = old.is_seen_[old_index];
  }
}

void ParameterValues::set(int index, std::optional<Vec4> value) {
  values_.at(index) = value.value_or(parameters_[index].value);
  is_set_[index] = value.has_value();
  is_seen_[index] = false;
}

void ParameterValues::go_to(double seconds, int frame) {
  for (std::size_t index = 0; index < parameters_.size(); ++index) {
    const Parameter& parameter = parameters_[index];
    if (parameter.kind == Parameter::Kind::event) {
      if (is_seen_[index] && frame != frame_) values_[index] = {};
    } else if (!is_set_[index]) {
      values_[index] = parameter.value_at(seconds);
    }
  }
  frame_ = frame;
}

void ParameterValues::note_seen() { is_seen_.set(); }

}  // namespace fragplay
