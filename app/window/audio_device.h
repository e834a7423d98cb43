#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace fragplay::window {

// The default output, through PortAudio: 16-bit stereo at kSampleRate. For one thread, and one at a time.
class AudioDevice {
 public:
  // Throws an Error that says what is missing.
  AudioDevice();
  AudioDevice(const AudioDevice&) = delete;
  AudioDevice& operator=(const AudioDevice&) = delete;
  ~AudioDevice();

  // Seconds from write() to the loudspeaker.
  [[nodiscard]] double latency() const;
  // Left and right in turn. Blocks while the device's buffer is full, and throws Error if the device has gone.
  void write(std::span<const std::int16_t> samples);
  // Drops what is buffered, and lets the device rest until the next write().
  void stop();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace fragplay::window
