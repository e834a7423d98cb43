#include "standalone_program.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/files.h"
#include "media/audio.h"
#include "media/resolve.h"
#include "media/texture.h"

namespace fragplay::cli {

Bytes read_player(const PlayerChoice& choice) {
  const bool windows = choice.system == System::windows;
  const char* edition = !choice.gpu_only ? "" : choice.plain_media ? "-gpu" : "-gpu-media";
  const std::string name = fmt::format("{}{}{}", windows ? "windows" : "linux", edition, windows ? ".exe" : "");
  const std::filesystem::path own_folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const char* folder : {"players", FRAGPLAY_PLAYERS_FROM_BIN}) {
    if (const auto path = own_folder / folder / name; std::filesystem::exists(path)) return read_file(path);
  }
  throw Error("", fmt::format("this fragplay was built without the player '{}'", name),
              fmt::format("in its source tree, run build_scripts/players.sh{}", windows ? " windows" : ""));
}

bool has_plain_media(const Demo& demo) {
  const auto is_plain_file = [](const Bytes& file) {
    return std::ranges::any_of(std::array{"\x89PNG", "\xff\xd8\xff", "BIN"},
                               [&](const char* magic) { return text_of(file).starts_with(magic); });
  };
  return std::ranges::all_of(demo.scene.media, [&](const Media& input) {
    return input.state != MediaState::stand_in && std::ranges::all_of(input.files, is_plain_file);
  });
}

void adapt_to_player(Scene& scene, const Notify& notify) {
  for (Media& input : scene.media) {
    if (input.state != MediaState::file) continue;
    if (media::is_video(input.kind)) {
      throw Error(
          "", fmt::format("reads the video '{}', which a standalone program cannot decode", media::display_name(input)),
          "pack it as a bundle, without --exe, or take the video out of the shader");
    }
    if (!media::is_audio(input.kind) || media::plays_standalone(input.files.front())) continue;
    const auto clip = media::decode_audio(input, [](const std::string&) {});
    if (!clip) {
      throw Error(input.paths.front(), "needs ffmpeg, which is not installed",
                  "install it, or give MP3, Ogg Vorbis or WAV");
    }
    input.files = {media::wav_file(*clip)};
    notify(fmt::format("'{}' goes in as WAV; the player also decodes MP3 and Ogg Vorbis, which are far smaller",
                       media::display_name(input)));
  }
}

}  // namespace fragplay::cli
