#pragma once

#include <mutex>
#include <optional>

#include "viewer/examiner.h"

namespace fragplay::viewer {

// What the overlay wants to see of each frame, and the answer. Shared by the window's thread and the renderer's.
class Inspection {
 public:
  // Points go from 0 to 1 across the window, from the bottom left.
  struct Question {
    int buffer = -1;             // the one to show in place of the image, if any
    std::optional<Vec2> point;   // whose value to read
    std::optional<Vec2> traced;  // for the debugger
    bool marks_faults = false;
    bool shows_times = false;
    bool operator==(const Question&) const = default;
  };
  struct Reading {
    Pixel pixel;
    std::optional<Vec4> value;  // unless it was discarded
  };
  struct Answer {
    std::optional<Reading> reading;
    bool is_complete = true;  // else some of it is being worked on, and asking again will bring more
    bool has_pass = true;     // false for a buffer that nothing draws
  };

  // True if the frame must be inspected again.
  bool ask(const Question& question);
  [[nodiscard]] Question question();
  void give(const Answer& answer);
  [[nodiscard]] Answer answer();

  [[nodiscard]] Examiner& examiner() { return examiner_; }

 private:
  std::mutex mutex_;
  Question question_;
  Answer answer_;
  double asked_at_ = 0;
  Examiner examiner_;
};

// The colour of a heat map, for 0 to 1.
[[nodiscard]] std::array<std::uint8_t, 4> heat_colour(float level);

}  // namespace fragplay::viewer
