#pragma once

#include "media/music.h"
#include "window/player.h"

namespace fragplay::viewer {

// The overlay's time: a slider that spans the demo, the show or the song, marks a show's scenes, and holds a loop.
class TimeSlider {
 public:
  explicit TimeSlider(window::Player& player) : player_(player) {}

  void set_song(media::Music song) { song_ = std::move(song); }
  // The player must have a demo.
  void draw(float width);

  // Ends the loop, or else loops the scene that plays, or all that the slider spans.
  void toggle_loop();
  void start_loop_here();
  void end_loop_here();

 private:
  // The time that the slider covers: of what goes round, the present round.
  [[nodiscard]] Transport::Passage span_at(double seconds) const;
  // Where the scenes of that span start, from 0 to 1.
  [[nodiscard]] std::vector<float> marks() const;
  void drag(double to, bool begins);
  void set_loop(double one_end, double other_end);

  window::Player& player_;
  media::Music song_;
  Transport::Passage span_{0, 60};     // which stands while the user drags
  std::optional<double> loop_anchor_;  // where a drag with Shift began
};

}  // namespace fragplay::viewer
