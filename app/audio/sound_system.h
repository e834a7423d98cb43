#pragma once

namespace fragplay::audio {

// What this system needs before PortAudio starts. False if it must not be started, for want of a device.
[[nodiscard]] bool prepare_sound_system();

}  // namespace fragplay::audio
