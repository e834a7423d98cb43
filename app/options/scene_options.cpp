#include "options/scene_options.h"

#include "base/limits.h"
#include "base/numbers.h"

namespace fragplay {
namespace {

// Where neither the user nor the demo gives a size.
constexpr Size kUsualPictureSize{1280, 720};

void add_four_numbers(Command& command, const std::string& name, const std::string& form, std::optional<Vec4>& target,
                      const std::string& help) {
  const auto take = [name, form, &target](const std::string& text) {
    target = parse_four_numbers(text);
    if (!target) throw UsageError(name + " takes four numbers, as " + form + ", not '" + text + "'");
  };
  command.custom(name, form, take, help);
}

}  // namespace

FixedTimeline SceneOptions::timeline() const {
  const FixedTimeline usual;
  return {time.value_or(usual.start), fps.value_or(usual.fps), mouse.value_or(usual.mouse), date.value_or(usual.date)};
}

Transport::Options SceneOptions::transport(bool paused) const { return {paused, time.value_or(0), fps, mouse, date}; }

Size SceneOptions::size_for(const Scene& scene) const {
  return size.value_or(scene.window.size.value_or(kUsualPictureSize));
}

void add_size_option(Command& command, std::optional<Size>& size, const std::string& help) {
  const auto take = [&size](const std::string& text) {
    size = parse_size(text);
    if (!size) throw UsageError("--size takes a width and a height, as 640x360, not '" + text + "'");
    if (size->width > limits::kImageSide || size->height > limits::kImageSide) {
      throw UsageError("--size " + text + " is past the limit of " + std::to_string(limits::kImageSide) +
                       " pixels a side");
    }
  };
  command.custom("--size", "WxH", take, help);
}

void add_monitor_option(Command& command, std::optional<int>& monitor) {
  command.integer(
      "--monitor", 1, 1000, [&monitor](int number) { monitor = number - 1; },
      "Open on this screen; 1 is the primary one");
}

void add_scene_options(Command& command, SceneOptions& options) {
  add_size_option(command, options.size, "The picture's size in pixels");
  command.real("--time", -1e9, 1e9, into(options.time), "iTime of frame 0, in seconds");
  command.integer("--frames", 1, kMostFrames, into(options.frames), "How many frames to run");
  command.real("--fps", 0.001, 1e6, into(options.fps), "Frame n has iTime = --time + n / --fps; 30000/1001 will do");
  add_four_numbers(command, "--mouse", "x,y,z,w", options.mouse, "iMouse, the same in every frame");
  add_four_numbers(command, "--date", "y,m,d,s", options.date, "iDate, the same in every frame; months count from 0");
}

}  // namespace fragplay
