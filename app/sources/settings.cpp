#include "sources/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "media/music.h"
#include "media/texture.h"
#include "sources/dialects/plain.h"
#include "sources/dialects/shader_text.h"
#include "sources/parameters.h"
#include "sources/project_builder.h"

namespace fragplay::sources {
namespace {

void set_parameter(Parameter& parameter, const std::string& text) {
  const auto value = parse_components(text, parameter.components);
  if (!value || !fits_kind(parameter, *value)) {
    throw Error("", fmt::format("'{}' is no value for {} {}", text, parameter_type_name(parameter), parameter.name),
                "give one number, or one for each component with commas between");
  }
  parameter.value = *value;
  parameter.sweep = 0;
  parameter.keys.clear();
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

Channel channel_at(const Pass& pass, int number) {
  return number < std::ssize(pass.channels) ? pass.channels[number] : Channel{};
}

// The file takes the place of the media on this channel, the Image pass's for preference. Where no pass has any, it
// goes to every pass that leaves the channel free.
void set_channel(Scene& scene, int number, const std::string& name, Media media, Wrap unless_chosen) {
  std::optional<int> replaced;
  std::vector<Pass*> free;
  for (Pass& pass : scene.passes) {
    const Channel channel = channel_at(pass, number);
    if (channel.kind == InputKind::media && (!replaced || pass.kind == PassKind::image)) replaced = channel.index;
    if (channel.kind == InputKind::none) free.push_back(&pass);
  }
  if (replaced) {
    scene.media[*replaced] = std::move(media);
  } else if (free.empty()) {
    throw Error("", fmt::format("has a buffer or the keyboard on {}", name), "--set another channel");
  } else {
    for (Pass* pass : free) {
      Channel& channel = channel_of(*pass, number);
      const bool is_chosen = channel != Channel{};
      feed_channel(scene, channel, media);
      if (!is_chosen) channel.sampler.wrap = unless_chosen;
    }
  }
}

bool is_image_input(const Scene& scene, const Channel& channel) {
  if (channel.kind == InputKind::none) return !channel.name.empty() && channel.signal == Signal::analyser;
  if (channel.kind != InputKind::media) return false;
  const MediaKind kind = scene.media[channel.index].kind;
  return kind == MediaKind::image || media::is_video(kind);
}

// Only its code tells that a shader has a channel which nothing feeds.
bool code_mentions(const Content& content, std::string_view name) {
  const auto* project = std::get_if<Project>(&content);
  return project && std::ranges::any_of(project->files, [&](const SourceFile& file) {
           return file.text.contains(name) && ShaderText(file.text).mentions(name);
         });
}

// As --set knows it; empty if there is none.
std::string first_image_input(const Content& content) {
  constexpr const char* kOfIsfFilters = "inputImage";
  const Scene& scene = scene_of(content);
  const auto has_it = [&](const Pass& pass) {
    return std::ranges::contains(pass.channels, kOfIsfFilters, &Channel::name);
  };
  if (std::ranges::any_of(scene.passes, has_it)) return kOfIsfFilters;
  for (int number = 0; number < kMaxChannels; ++number) {
    std::string name = fmt::format("iChannel{}", number);
    bool is_free = false, has_other_media = false;
    for (const Pass& pass : scene.passes) {
      const Channel channel = channel_at(pass, number);
      if (is_image_input(scene, channel)) return channel.name.empty() ? name : channel.name;
      is_free |= !is_taken(pass, number);
      has_other_media |= channel.kind == InputKind::media;
    }
    const bool is_read = code_mentions(content, name) || code_mentions(content, fmt::format("u_tex{}", number)) ||
                         (number == 0 && std::holds_alternative<Demo>(content) && scene.media.empty());
    if (is_free && is_read && !has_other_media) return name;
  }
  return {};
}

void feed_waiting_channels(Scene& scene, int music) {
  for (Pass& pass : scene.passes) {
    for (Channel& channel : pass.channels) {
      if (channel.kind != InputKind::none || channel.signal == Signal::analyser) continue;
      channel.kind = InputKind::media;
      channel.index = music;
    }
  }
}

}  // namespace

void feed_music_inputs(Scene& scene) {
  const auto music = std::ranges::find_if(scene.media, media::is_heard);
  if (music != scene.media.end()) feed_waiting_channels(scene, static_cast<int>(music - scene.media.begin()));
}

void replace_music(Scene& scene, const Media& music) {
  for (Media& media : scene.media) {
    if (media::is_audio(media.kind)) media = music;
  }
  feed_waiting_channels(scene, add_media(scene, music));
}

bool fits_kind(const Parameter& parameter, const Vec4& value) {
  return parameter.kind == Parameter::Kind::real || parameter.kind == Parameter::Kind::colour ||
         std::ranges::all_of(value, [](float number) { return number == std::floor(number); });
}

bool takes_setting(const Content& content, const std::string& name) {
  if (name == kFirstImageInput) return !first_image_input(content).empty();
  const Scene& scene = scene_of(content);
  const auto fixed = fixed_channels().find(name);
  const auto has_place = [&](const Pass& pass) {
    if (fixed == fixed_channels().end()) return std::ranges::contains(pass.channels, name, &Channel::name);
    return channel_at(pass, fixed->second).kind <= InputKind::media;
  };
  return std::ranges::contains(scene.parameters, name, &Parameter::name) ||
         std::ranges::any_of(scene.passes, has_place);
}

void apply_settings(Content& content, const std::vector<Setting>& settings, const FileObserver& on_read) {
  Scene& scene = scene_of(content);
  for (Setting setting : settings) {
    const bool is_input = setting.name == kFirstImageInput;
    if (is_input) setting.name = first_image_input(content);
    if (setting.name.empty()) {
      throw Error("", "has no image input for --input", "read iChannel0, u_tex0 or inputImage in the shader");
    }
    const auto parameter = std::ranges::find(scene.parameters, setting.name, &Parameter::name);
    if (parameter != scene.parameters.end()) {
      set_parameter(*parameter, setting.value);
    } else if (const std::vector<Channel*> named = channels_named(scene, setting.name); !named.empty()) {
      set_named_channels(scene, named, read_media_file(setting.value, on_read));
    } else if (fixed_channels().contains(setting.name)) {
      // A filter that looks past the edge of a photo should not see its other side.
      set_channel(scene, fixed_channels().at(setting.name), setting.name, read_media_file(setting.value, on_read),
                  is_input ? Wrap::clamp : Wrap::repeat);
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
