#include "compiler/samplers.h"

#include <fmt/format.h>

#include "compiler/environment.h"

namespace fragplay::compiler {

SamplerBinder::Bound SamplerBinder::bind(const InterfaceVariable& variable, int otherwise) {
  const std::string_view type = variable.type.text;
  const std::string_view name = original_name(variable.name.text);
  if (variable.is_array || (type != "sampler2D" && type != "samplerCube" && type != "sampler3D")) {
    throw SourceFault{variable.name.line, fmt::format("fragplay has no input of the type of '{}'", name),
                      "use a sampler1D, sampler2D, samplerCube or sampler3D for each input"};
  }
  const auto named = std::ranges::find(pass_.channels, name, &Channel::name);
  const bool is_named = named != pass_.channels.end();
  int channel = is_named ? static_cast<int>(named - pass_.channels.begin()) : otherwise;
  const bool fits =
      channel >= 0 && (sampler_type(scene_, pass_, channel) == type || (is_named && !is_bound(pass_, channel)));
  if (fits && is_bound(pass_, channel)) return {channel, true};

  if (!fits) channel = spare_channel_for(variable);
  const MediaKind kind = type == "samplerCube" ? MediaKind::cubemap
                         : type == "sampler3D" ? MediaKind::volume
                                               : MediaKind::image;
  add_unfed({std::string(name), lines_.place(variable.name.line), channel, kind, fits});
  return {channel, false};
}

void SamplerBinder::note_use(int channel, std::uint32_t line, const std::string& file) {
  if (is_bound(pass_, channel)) return;
  const bool is_named = channel < std::ssize(pass_.channels) && !pass_.channels[channel].name.empty();
  add_unfed({is_named ? pass_.channels[channel].name : fmt::format("iChannel{}", channel),
             line == 0 ? file : lines_.place(line), channel});
}

int SamplerBinder::spare_channel_for(const InterfaceVariable& variable) {
  if (const auto lent = spare_channels_.find(variable.type.text); lent != spare_channels_.end()) return lent->second;
  do {
    if (--spare_channel_ < 0) throw SourceFault{variable.name.line, "there is no channel left for this sampler"};
  } while (is_taken(pass_, spare_channel_));
  return spare_channels_[variable.type.text] = spare_channel_;
}

void SamplerBinder::add_unfed(UnfedSampler sampler) {
  if (!std::ranges::contains(unfed_, sampler.channel, &UnfedSampler::channel)) unfed_.push_back(std::move(sampler));
}

}  // namespace fragplay::compiler
