#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "media/texture.h"
#include "sources/dialects/plain.h"
#include "sources/parameters.h"
#include "sources/project_builder.h"
#include "sources/readers.h"

namespace fragplay::sources {
namespace {

void set_parameter(Parameter& parameter, const std::string& text) {
  const auto value = parse_components(text, parameter.components);
  const bool whole = value && std::ranges::all_of(*value, [](float number) { return number == std::floor(number); });
  if (!value || (parameter.kind != Parameter::Kind::real && parameter.kind != Parameter::Kind::colour && !whole)) {
    throw Error("", fmt::format("'{}' is no value for {} {}", text, parameter_type_name(parameter), parameter.name),
                "give one number, or one for each component with commas between");
  }
  parameter.value = *value;
  parameter.sweep = 0;
}

Media read_setting(const Setting& setting, const FileObserver& on_read) {
  Media media = media_for_file(setting.value);
  for (const std::string& file : media.paths) media.files.push_back(read_linked_file(file, on_read));
  media.state = MediaState::file;
  return media;
}

std::vector<Channel*> channels_named(Scene& scene, const std::string& name) {
  std::vector<Channel*> named;
  for (Pass& pass : scene.passes) {
    for (Channel& channel : pass.channels) {
      if (channel.name == name) named.push_back(&channel);
    }
  }
  return named;
}

void set_named_channels(Scene& scene, const std::vector<Channel*>& channels, const Media& media) {
  for (Channel* channel : channels) {
    const Channel before = *channel;
    feed_channel(scene, *channel, media);
    // The file that it had need not be found now.
    if (before.kind == InputKind::media && !is_on_a_channel(scene, before.index)) scene.media[before.index] = media;
  }
}

// The file takes the place of the media on this channel, the Image pass's for preference. Where no pass has any, it
// goes to every pass that leaves the channel free.
void set_channel(Scene& scene, int number, const std::string& name, Media media) {
  std::optional<int> replaced;
  std::vector<Pass*> free;
  for (Pass& pass : scene.passes) {
    const Channel channel = number < std::ssize(pass.channels) ? pass.channels[number] : Channel{};
    if (channel.kind == InputKind::media && (!replaced || pass.kind == PassKind::image)) replaced = channel.index;
    if (channel.kind == InputKind::none) free.push_back(&pass);
  }
  if (replaced) {
    scene.media[*replaced] = std::move(media);
  } else if (free.empty()) {
    throw Error("", fmt::format("has a buffer or the keyboard on {}", name), "--set another channel");
  } else {
    for (Pass* pass : free) feed_channel(scene, channel_of(*pass, number), media);
  }
}

}  // namespace

void feed_music_inputs(Scene& scene) {
  const auto music = std::ranges::find_if(
      scene.media, [](const Media& media) { return media::is_audio(media.kind) && media.state == MediaState::file; });
  if (music == scene.media.end()) return;
  for (Pass& pass : scene.passes) {
    for (Channel& channel : pass.channels) {
      if (channel.kind != InputKind::none || channel.signal == Signal::analyser) continue;
      channel.kind = InputKind::media;
      channel.index = static_cast<int>(music - scene.media.begin());
    }
  }
}

void apply_settings(Scene& scene, const std::vector<Setting>& settings, const FileObserver& on_read) {
  for (const Setting& setting : settings) {
    const auto parameter = std::ranges::find(scene.parameters, setting.name, &Parameter::name);
    if (parameter != scene.parameters.end()) {
      set_parameter(*parameter, setting.value);
    } else if (const std::vector<Channel*> named = channels_named(scene, setting.name); !named.empty()) {
      set_named_channels(scene, named, read_setting(setting, on_read));
    } else if (fixed_channels().contains(setting.name)) {
      set_channel(scene, fixed_channels().at(setting.name), setting.name, read_setting(setting, on_read));
    } else {
      std::string names;
      for (const Parameter& known : scene.parameters) names += known.name + ", ";
      for (const Channel& channel : scene.passes.front().channels)
        names += channel.name.empty() ? "" : channel.name + ", ";
      throw Error("", fmt::format("has no parameter '{}' to --set", setting.name),
                  fmt::format("name one of: {}iChannel0, iChannel1 ...", names));
    }
  }
}

}  // namespace fragplay::sources
