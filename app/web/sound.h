#pragma once

#include "browser.h"
#include "playback/synthesiser.h"
#include "playback/transport.h"

namespace fragplay::web {

// Plays a demo's sound through Web Audio, in step with the transport. While sound flows, it steers that clock.
class Sound {
 public:
  explicit Sound(Transport& transport) : transport_(transport) {}

  // A browser lets sound start only in the handler of a click or a key.
  void unlock();
  [[nodiscard]] bool is_unlocked() const;
  // Call for each frame. Throws as the synthesiser does.
  void keep_up(Synthesiser& synthesiser);
  // Drops what is queued.
  void stop();

 private:
  [[nodiscard]] double device_seconds() const { return context_["currentTime"].as<double>(); }
  void follow_device();
  void start(Synthesiser& synthesiser);
  void queue(Synthesiser& synthesiser);

  Transport& transport_;
  val context_ = val::null();
  val outlet_ = val::null();              // what all queued pieces are connected to
  std::optional<std::int64_t> position_;  // the next sample, while sound flows
  double origin_ = 0;                     // the device's time for sample 0
};

}  // namespace fragplay::web
