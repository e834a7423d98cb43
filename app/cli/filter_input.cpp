#include "filter_input.h"

#include "media/identify.h"
#include "options/command.h"
#include "sources/settings.h"
#include "sources/text_files.h"

namespace fragplay::cli {

std::optional<media::Footage> attach_input(const std::string& path, sources::LoadOptions& options) try {
  const Bytes file = sources::read_linked_file(path, options.on_read);
  const std::optional<MediaKind> kind = media::kind_by_content(file);
  if (kind == MediaKind::music) {
    if (!options.search.audio_file.empty()) throw UsageError("give the song with --input or --audio, not both");
    options.search.audio_file = path;
    return std::nullopt;
  }
  if (kind == MediaKind::volume) throw Error("", "is a volume", "give --input a picture, a film or a song");

  const media::Footage footage = media::inspect_footage(file, kind.value_or(MediaKind::image));
  options.settings.push_back({std::string(sources::kFirstImageInput), path});
  if (!footage.motion || !options.search.audio_file.empty()) return footage;
  Media sound{.kind = MediaKind::music, .paths = {path}, .state = MediaState::file};
  sound.files.push_back(media::sound_of_film(file, footage.motion->seconds));
  if (sound.files.front().empty()) return footage;
  options.adjust = [sound = std::move(sound)](sources::Content& content) {
    sources::replace_music(sources::scene_of(content), sound);
  };
  return footage;
} catch (const Error& error) {
  throw error.in_file(path);
}

}  // namespace fragplay::cli
