#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <stop_token>
#include <vector>

#include "media/feed.h"

namespace fragplay::live {

// The last two seconds of mono sound, on their way from a recording thread to the feeds.
class SoundTap {
 public:
  void add(std::span<const std::int16_t> samples);
  // The feeds are silent until more is added.
  void clear();

  // Those after the first `position`, as far as they are still there; and `position` moves past them. Empty for
  // silence.
  [[nodiscard]] std::optional<std::vector<std::int16_t>> take(std::int64_t& position);

 private:
  std::mutex mutex_;
  std::vector<std::int16_t> latest_;
  std::int64_t added_ = 0;
};

// Records from the system's default input until it is stopped. Throws Error.
void record_microphone(SoundTap& tap, const std::stop_token& stop);

[[nodiscard]] std::unique_ptr<media::Feed> open_sound_feed(std::shared_ptr<SoundTap> tap, Signal signal);

}  // namespace fragplay::live
