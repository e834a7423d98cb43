#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "stage/stage.h"

namespace fragplay::viewer {

// What the overlay wants to see of each frame, and the answer. Shared by the window's thread and the renderer's.
class Inspection {
 public:
  struct Question {
    int buffer = -1;            // the one to show in place of the image, if any
    std::optional<Vec2> point;  // whose value to read: 0 to 1 across the window, from the bottom left
    bool operator==(const Question&) const = default;
  };
  struct Reading {
    int x = 0;
    int y = 0;
    Vec4 value{};
  };

  // True if the question has changed.
  bool ask(const Question& question);
  [[nodiscard]] Question question();
  void answer(const std::optional<Reading>& reading);
  [[nodiscard]] std::optional<Reading> reading();

 private:
  std::mutex mutex_;
  Question question_;
  std::optional<Reading> reading_;
};

// `inspection` must outlive the inspectors.
[[nodiscard]] InspectorFactory inspectors_for(Inspection& inspection);

}  // namespace fragplay::viewer
