#include "viewer/recorder.h"

#include <algorithm>

#include "base/files.h"
#include "playback/clock.h"
#include "sources/take_file.h"
#include "sources/text_files.h"

namespace fragplay::viewer {
namespace {

constexpr double kSaveEverySeconds = 1;
// The sound's steering may set the clock back a little, which is no jump.
constexpr double kLeastRewind = 0.05;

bool is_same_control(const Action& one, const Action& other) {
  return one.kind == other.kind && one.key == other.key && one.parameter == other.parameter;
}

}  // namespace

Recorder::Recorder(std::string path) : path_(std::move(path)) {
  refuse_unless_plain(path_);
  const Bytes before = sources::is_file(path_) ? read_file(path_) : Bytes();
  if (!before.empty() && !text_of(before).starts_with(sources::kTakeMark)) {
    throw Error(path_, "exists, and --record replaces only a take", "put the name of the file to write after --record");
  }
  const AtomicFile trial(path_);
}

// Of what came after, only the state in which it left each control stays, since that is how the demo goes on.
void Recorder::rewind_to(double seconds) {
  std::vector<Action>& actions = take_.actions;
  const auto later = std::ranges::upper_bound(actions, seconds, {}, &Action::seconds);
  std::vector<Action> states;
  for (Action action : std::ranges::subrange(later, actions.end())) {
    std::erase_if(states, [&](const Action& earlier) { return is_same_control(earlier, action); });
    action.seconds = seconds;
    states.push_back(std::move(action));
  }
  actions.erase(later, actions.end());
  actions.insert(actions.end(), states.begin(), states.end());
  take_.end = seconds;
}

void Recorder::keep_up(double seconds) {
  if (seconds < take_.end - kLeastRewind) rewind_to(seconds);
  is_saved_ = is_saved_ && seconds == take_.end;
  take_.end = std::max(take_.end, seconds);
  if (steady_seconds() >= save_at_) save();
}

void Recorder::add(const Action& action) {
  if (action.seconds < take_.end - kLeastRewind) rewind_to(action.seconds);
  take_.end = std::max(take_.end, action.seconds);
  take_.actions.emplace_back(action).seconds = take_.end;
  is_saved_ = false;
}

void Recorder::save() {
  // The longer a take is, the longer it takes to write.
  save_at_ = steady_seconds() + kSaveEverySeconds * (1 + static_cast<double>(take_.actions.size()) / 2000);
  if (!is_saved_) write_file(path_, bytes_of(sources::take_as_text(take_)));
  is_saved_ = true;
}

}  // namespace fragplay::viewer
