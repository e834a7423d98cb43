#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sources/project_builder.h"
#include "sources/readers.h"

namespace fragplay::sources {
namespace {

void set_parameter(Parameter& parameter, const std::string& text) {
  const auto value = parse_components(text, parameter.components);
  const bool whole = value && std::ranges::all_of(*value, [](float number) { return number == std::floor(number); });
  if (!value || (parameter.kind == Parameter::Kind::integer && !whole)) {
    throw Error("", fmt::format("'{}' is no value for {} {}", text, parameter_type_name(parameter), parameter.name),
                "give one number, or one for each component with commas between");
  }
  parameter.value = *value;
}

// Gives the Image pass this file on a channel, and with it every pass that shares the media which was there.
void set_channel(Scene& scene, int number, const std::string& path, const FileObserver& on_read) {
  Media media = media_for_file(path);
  for (const std::string& file : media.paths) media.files.push_back(read_source_file(file, on_read));
  media.state = MediaState::file;

  // A GLSL file that reads its own last frame is a buffer pass, with an Image pass that only shows it.
  auto pass = std::ranges::find_if(scene.passes, [](const Pass& candidate) {
    return std::ssize(candidate.channels) > kBackbufferChannel &&
           candidate.channels[kBackbufferChannel].kind == InputKind::buffer;
  });
  if (pass == scene.passes.end()) pass = std::ranges::find(scene.passes, PassKind::image, &Pass::kind);
  Channel& channel = channel_of(*pass, number);
  if (channel.kind == InputKind::media) {
    scene.media[channel.index] = std::move(media);
  } else {
    channel = media_channel(scene, std::move(media));
  }
}

std::optional<int> channel_named(const std::string& name) {
  for (int i = 0; i < kMaxChannels; ++i) {
    if (name == fmt::format("iChannel{}", i) || (i < kTextureUniforms && name == fmt::format("u_tex{}", i))) return i;
  }
  return std::nullopt;
}

}  // namespace

void apply_settings(Scene& scene, const std::vector<Setting>& settings, const FileObserver& on_read) {
  for (const Setting& setting : settings) {
    const auto parameter = std::ranges::find(scene.parameters, setting.name, &Parameter::name);
    if (parameter != scene.parameters.end()) {
      set_parameter(*parameter, setting.value);
    } else if (const auto number = channel_named(setting.name)) {
      set_channel(scene, *number, setting.value, on_read);
    } else {
      std::string names;
      for (const Parameter& known : scene.parameters) names += known.name + ", ";
      throw Error("", fmt::format("has no parameter '{}' to --set", setting.name),
                  fmt::format("name one of: {}iChannel0, iChannel1 ...", names));
    }
  }
}

}  // namespace fragplay::sources
