#include "standalone_program.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/files.h"
#include "base/path.h"
#include "base/system/process.h"
#include "demo/show.h"
#include "media/texture.h"
#include "playback/sound_pass.h"

namespace fragplay::cli {
namespace {

Bytes read_player_file(const std::string& name, std::string_view system) {
  const Path own_folder = system::folder_part(system::follow_links(system::own_path()));
  for (const char* folder : {"players", FRAGPLAY_PLAYERS_FROM_BIN}) {
    if (const Path path = own_folder / folder / name; plain_file_status(path)) return read_file(path);
  }
  throw Error("", fmt::format("this fragplay was built without the player '{}'", name),
              fmt::format("in its source tree, run build_scripts/players.sh {}", system));
}

}  // namespace

Bytes read_player(const PlayerChoice& choice) {
  const bool windows = choice.system == System::windows;
  const char* system = windows ? "windows" : "linux";
  const char* edition = !choice.gpu_only ? "" : choice.plain_media ? "-gpu" : "-gpu-media";
  return read_player_file(fmt::format("{}{}{}", system, edition, windows ? ".exe" : ""), system);
}

page::Player read_web_player() {
  return {read_player_file("web.html", "web"), read_player_file("web.js", "web"), read_player_file("web.wasm", "web")};
}

bool has_plain_media(const Demo& demo) {
  const auto is_still = [](const Media& input) {
    const bool moves = media::is_audio(input.kind) || media::is_video(input.kind);
    return input.state != MediaState::stand_in && (!moves || input.state != MediaState::file);
  };
  bool is_plain = true;
  for_each_part(demo, [&](const Demo& part) {
    is_plain = is_plain && !has_sound_pass(part.scene) && std::ranges::all_of(part.scene.media, is_still);
  });
  return is_plain;
}

}  // namespace fragplay::cli
