#pragma once

#include <deque>
#include <string>

#include "base/error.h"
#include "demo/demo.h"

// The panels that tell the user something, on any screen.
namespace fragplay::viewer {

// Lines that show for a few seconds each.
class Notices {
 public:
  void add(const std::string& words);
  // Drops those whose time is up, and says whether any is left.
  bool any();
  // Upwards from this distance above the bottom. Returns the height that they take.
  float draw(float above) const;

 private:
  struct Notice {
    std::string words;
    double until = 0;
  };
  std::deque<Notice> notices_;
};

// That far `above` the bottom of a picture that plays on, or else in the middle of the window. `advice` is its last
// line. Returns the height that it takes at the bottom.
float draw_error(const Error& error, const std::string& advice, std::optional<float> above);
// Says that a microphone or a webcam is on, just above the transport bar, where it takes this height.
void draw_recording_sign(const std::string& devices);
[[nodiscard]] float recording_sign_room();
// Words in the middle of the window, for a state that lasts.
void draw_banner(const std::string& words);
// True if the user has closed it.
[[nodiscard]] bool draw_key_help(bool shader_reads_keys);
// Likewise. A show has its own credits and those of its scene.
[[nodiscard]] bool draw_description(std::span<const Credits> all);

}  // namespace fragplay::viewer
