#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

namespace fragplay::audio {

// Takes 16-bit stereo at kSampleRate, from one thread. Its calls throw Error if it has gone.
class Device {
 public:
  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  // Seconds from write() to the loudspeaker.
  [[nodiscard]] virtual double latency() const = 0;
  virtual void start() = 0;
  // Left and right in turn, between start() and stop(). Blocks while the device's buffer is full.
  virtual void write(std::span<const std::int16_t> samples) = 0;
  // Drops what is buffered.
  virtual void stop() = 0;
};

using DeviceFactory = std::function<std::unique_ptr<Device>()>;

// The system's default output, through PortAudio. Throws an Error that says what is missing.
[[nodiscard]] std::unique_ptr<Device> open_default_device();

}  // namespace fragplay::audio
