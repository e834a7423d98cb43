#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "window/audio_device.h"
#include "window/soundtrack.h"
#include "window/transport.h"

namespace fragplay::window {

// Plays a demo's sound in step with the transport, from a thread of its own. The transport's clock leads, so the
// picture never depends on there being an audio device; without one, `notify` is told once.
class SoundOutput {
 public:
  SoundOutput(Transport& transport, RendererFactory create_renderer, std::optional<Vec4> date, Notify notify);
  SoundOutput(const SoundOutput&) = delete;
  SoundOutput& operator=(const SoundOutput&) = delete;
  ~SoundOutput();

  // Null for silence.
  void set_demo(std::shared_ptr<const Demo> demo);
  // Whether the last demo's sound could start now, or never will.
  [[nodiscard]] bool ready();
  // Call after any change to the transport.
  void update(bool muted);

 private:
  void run();
  // Sends the device one more piece if it is due. Returns the seconds to wait before the next call.
  [[nodiscard]] double play(AudioDevice& device, Soundtrack& track, bool muted);

  Transport& transport_;
  RendererFactory create_renderer_;
  std::optional<Vec4> date_;
  Notify notify_;

  // The thread's own.
  std::optional<std::int64_t> position_;  // the next sample, while sound flows

  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<std::shared_ptr<const Demo>> next_demo_;
  bool ready_ = true;
  bool muted_ = false;
  bool stop_ = false;
  std::thread thread_;
};

}  // namespace fragplay::window
