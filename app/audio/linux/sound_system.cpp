#include "audio/sound_system.h"

#include <utility>

#include "base/system/linux/shared_library.h"

namespace fragplay::audio {

// Silences ALSA and JACK, which print dozens of lines while PortAudio looks for devices. False if ALSA's configuration
// names no default device, since PortAudio 19.6 may then abort.
bool prepare_sound_system() {
  using system::find_symbol;
  constexpr const char* kAlsa = "libasound.so.2";
  for (const auto& [file, name] :
       {std::pair{kAlsa, "snd_lib_error_set_handler"}, {"libjack.so.0", "jack_set_error_function"}}) {
    if (const auto set_handler = find_symbol<void(void (*)())>(file, name)) set_handler([] {});
  }
  const auto update = find_symbol<int()>(kAlsa, "snd_config_update");
  const auto search = find_symbol<int(void*, const char*, void**)>(kAlsa, "snd_config_search");
  const auto configuration = find_symbol<void*>(kAlsa, "snd_config");
  void* found = nullptr;
  return update && search && configuration && update() >= 0 && search(*configuration, "pcm.default", &found) >= 0;
}

}  // namespace fragplay::audio
