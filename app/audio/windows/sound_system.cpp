#include "audio/sound_system.h"

namespace fragplay::audio {

bool prepare_sound_system() { return true; }

}  // namespace fragplay::audio
