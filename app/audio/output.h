#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "audio/device.h"
#include "audio/mixer.h"
#include "playback/transport.h"

namespace fragplay::audio {

// Plays a demo's sound in step with the transport, from a thread of its own. While sound flows, it steers the
// transport's clock by the device's. Without a device that clock runs by itself, and the user is told once.
class Output {
 public:
  Output(Transport& transport, DeviceFactory open_device, Mixer::Setup setup);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  // Null for silence.
  void set_demo(std::shared_ptr<const Demo> demo);
  // Whether the last demo's sound could start now, or never will.
  [[nodiscard]] bool ready();
  // Call after any change to the transport.
  void update(bool muted);

 private:
  void run();
  void stop_stream(Device& device);
  void follow(const Device& device);
  // Sends the device one more piece if it is due. Returns the seconds to wait before the next call.
  [[nodiscard]] double play(Device& device, Mixer& mixer, bool muted);

  Transport& transport_;
  DeviceFactory open_device_;
  Mixer::Setup setup_;

  // The thread's own.
  std::optional<std::int64_t> position_;  // the next sample, while sound flows
  int waits_ = 0;                         // for the first samples after a jump

  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<std::shared_ptr<const Demo>> next_demo_;
  bool ready_ = true;
  bool muted_ = false;
  bool stop_ = false;
  std::thread thread_;
};

}  // namespace fragplay::audio
