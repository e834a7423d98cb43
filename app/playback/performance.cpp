#include "playback/performance.h"

#include <algorithm>
#include <cmath>

namespace fragplay {
namespace {

// A slider belongs to the scene that led when it was moved.
void move_slider(const Action& action, ShowPlayback& playback) {
  const Slot& slot = playback.slot();
  if (slot.number > 0 && action.seconds + kTimeMargin < slot.start) return;
  const std::vector<Parameter>& parameters = playback.lead().demo().scene.parameters;
  const auto found = std::ranges::find(parameters, action.parameter, &Parameter::name);
  if (found != parameters.end())
    playback.lead().set_parameter(static_cast<int>(found - parameters.begin()), action.value);
}

}  // namespace

void Performance::play(FrameInput& input, ShowPlayback* playback) {
  if (playback) playback->go_to(input.time.seconds);
  for (; !rest_.empty() && rest_.front().seconds <= input.time.seconds + kTimeMargin; rest_ = rest_.subspan(1)) {
    const Action& action = rest_.front();
    switch (action.kind) {
      case Action::Kind::pointer:
        mouse_.move({std::floor(action.value[0] * static_cast<float>(size_.width)),
                     std::floor(action.value[1] * static_cast<float>(size_.height))});
        break;
      case Action::Kind::button: action.down ? mouse_.press(mouse_.hover()) : mouse_.release(); break;
      case Action::Kind::key: action.down ? keyboard_.press(action.key) : keyboard_.release(action.key); break;
      case Action::Kind::set:
        if (playback) move_slider(action, *playback);
        break;
    }
  }
  input.mouse = mouse_.next_frame();
  input.hover = mouse_.hover();
  input.keys = keyboard_.next_frame();
}

}  // namespace fragplay
