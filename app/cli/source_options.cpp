#include "source_options.h"

#include <fmt/format.h>

#include <limits>
#include <numeric>

#include "playback/running_order.h"
#include "sources/dialects/dialect.h"

namespace fragplay::cli {

void SourceOptions::declare(Command& command, Missing missing) {
  load.notify = print_message;
  load.search.missing = missing;
  command.custom(
      "--media", "DIR", [this](const std::string& folder) { load.search.media_folders.push_back(folder); },
      "A folder to look for media files in, and that pack and import may take files from; may be repeated");
  const Choices<Missing> choices{{"error", Missing::error}, {"stand-in", Missing::stand_in}, {"blank", Missing::blank}};
  command.choice(
      "--missing", load.search.missing, choices,
      fmt::format("For media that cannot be found (default: {})", choices[static_cast<std::size_t>(missing)].first));
  command.text("--audio", load.search.audio_file, "FILE",
               "Play this in every music and microphone input, or else as the soundtrack");
  command.text("--video", load.search.video_file, "FILE", "Play this in every video and webcam input");
  const auto add_setting = [this](const std::string& setting) {
    const std::size_t equals = setting.find('=');
    if (equals == 0 || equals == std::string::npos) throw UsageError("--set takes NAME=VALUE, not '" + setting + "'");
    load.settings.push_back({setting.substr(0, equals), setting.substr(equals + 1)});
  };
  command.custom(
      "--set", "NAME=VALUE", add_setting,
      "Set a parameter (speed=2, tint=1,.5,0) or a channel's file (iChannel0=photo.png, inputImage=photo.png)");
  Choices<const sources::Dialect*> dialects;
  for (const std::string_view name : sources::dialect_names()) dialects.emplace_back(name, sources::find_dialect(name));
  command.choice("--dialect", load.dialect, dialects, "What a GLSL file was written for, where its content misleads");
  command.integer(
      "--demo", 1, std::numeric_limits<int>::max(), [this](int number) { demo = number - 1; },
      "Which demo of a playlist, folder or bundle, counting from 1");
}

std::size_t SourceOptions::chosen(const sources::Playlist& playlist) const {
  if (demo.value_or(0) >= playlist.size()) {
    throw Error("", fmt::format("there is no demo {}", *demo + 1), fmt::format("give --demo 1 to {}", playlist.size()));
  }
  return demo.value_or(0);
}

std::vector<std::size_t> SourceOptions::all_chosen(const sources::Playlist& playlist) const {
  std::vector<std::size_t> indices(demo ? 1 : playlist.size());
  std::iota(indices.begin(), indices.end(), chosen(playlist));
  return indices;
}

std::size_t SourceOptions::chosen_alone(const sources::Playlist& playlist) const {
  const std::size_t index = chosen(playlist);
  if (!demo && playlist.size() > 1 && load.notify) {
    load.notify(fmt::format("using the first of {} demos; --demo N chooses another", playlist.size()));
  }
  return index;
}

Demo SourceOptions::load_one(const std::string& source) const {
  const auto playlist = sources::Playlist::open(source, load.on_read);
  try {
    return playlist.load(chosen_alone(playlist), load);
  } catch (const Error& error) {
    throw error.in_file(source);
  }
}

Demo SourceOptions::load_scene(const std::string& source, std::optional<double>& seconds) const {
  Demo whole = load_one(source);
  if (!whole.show) return whole;
  const Slot slot = RunningOrder(whole).at(seconds.value_or(0));
  const Clip& clip = whole.show->clips[slot.clip];
  seconds = seconds.value_or(0) - slot.start;
  load.notify(
      fmt::format("using scene {}, {}, without the show's music; --time chooses another", slot.clip + 1, clip.name));
  return demo_of_clip(*whole.show, clip);
}

}  // namespace fragplay::cli
