#include "unused_options.h"

#include <fmt/format.h>

#include "media/texture.h"
#include "options/command.h"
#include "sources/dialects/plain.h"
#include "sources/settings.h"
#include "sources/text_files.h"
#include "spirv/facts.h"

namespace fragplay::cli {
namespace {

std::string as_given(const sources::Setting& setting) {
  if (setting.name == sources::kFirstImageInput) return "--input " + setting.value;
  return fmt::format("--set {}={}", setting.name, setting.value);
}

}  // namespace

UnusedOptions::UnusedOptions(const sources::LoadOptions& options, bool keeps_sound) : keeps_sound_(keeps_sound) {
  const media::Search& search = options.search;
  for (const std::string& folder : search.media_folders) {
    if (!sources::is_folder(folder)) unused_["--media " + folder] = "it is not a folder";
  }
  if (!search.audio_file.empty()) {
    unused_["--audio " + search.audio_file] = "the shader reads no music, and this kind of file has no sound";
  }
  if (!search.video_file.empty()) {
    unused_["--video " + search.video_file] =
        "the shader reads no video or webcam; --set iChannel0=FILE feeds any channel";
  }
  for (const sources::Setting& setting : options.settings) {
    unused_[as_given(setting)] = "the shader does not read that channel, or another option feeds it";
  }
}

void UnusedOptions::note(const Scene& scene, const std::vector<Spirv>& modules) {
  if (unused_.empty()) return;
  for (const Parameter& parameter : scene.parameters) {
    std::erase_if(unused_,
                  [&](const auto& option) { return option.first.starts_with(as_given({parameter.name, ""})); });
  }
  std::vector<std::bitset<kMaxChannels>> read_on(scene.media.size());  // for each Media, the channels that read it
  for (std::size_t pass = 0; pass < scene.passes.size(); ++pass) {
    const auto read = modules.empty() ? ~std::bitset<kMaxChannels>() : spirv::facts_of(modules[pass]).reads_channels;
    const std::vector<Channel>& channels = scene.passes[pass].channels;
    for (std::size_t number = 0; number < channels.size(); ++number) {
      const Channel& channel = channels[number];
      if (channel.kind != InputKind::media || !read[number]) continue;
      read_on[channel.index].set(number);
      for (const std::string& path : scene.media[channel.index].paths) {
        unused_.erase(as_given({channel.name, path}));
        unused_.erase("--input " + path);
      }
    }
  }
  for (std::size_t index = 0; index < scene.media.size(); ++index) note_media(scene.media[index], read_on[index]);
}

void UnusedOptions::note(const Demo& demo) {
  if (unused_.empty()) return;
  for_each_part(demo, [this](const Demo& part) { note(part.scene, part.modules); });
  if (!demo.show || std::ranges::none_of(demo.show->clips, &Clip::listens)) return;
  for (const Media& music : demo.scene.media) note_media(music, 1);
}

void UnusedOptions::note_media(const Media& media, std::bitset<kMaxChannels> read_on) {
  const bool heard = keeps_sound_ && media::is_audio(media.kind);
  if (media.paths.empty() || (!heard && read_on.none())) return;
  if (media::is_audio(media.kind)) unused_.erase("--audio " + media.paths.front());
  if (media::is_video(media.kind)) unused_.erase("--video " + media.paths.front());
  for (const auto& [name, channel] : sources::fixed_channels()) {
    if (heard || read_on[channel]) unused_.erase(as_given({name, media.paths.front()}));
  }
}

void UnusedOptions::refuse() const {
  if (!unused_.empty()) refuse_unused(unused_.begin()->first, unused_.begin()->second);
}

void refuse_unused(const std::string& option, const std::string& why) {
  throw UsageError(fmt::format("nothing uses {}: {}", option, why));
}

}  // namespace fragplay::cli
