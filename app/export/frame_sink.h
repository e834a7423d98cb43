#pragma once

#include "playback/renderer.h"

namespace fragplay {

struct Frame {
  int number = 0;
  TextureLayout layout;  // rgba8 or rgba32f
  Rows rows;

  // As files count rows.
  [[nodiscard]] const std::uint8_t* row_from_top(int row) const { return rows[layout.size.height - 1 - row]; }
};

// Where finished frames go. What a sink has not finished when it is destroyed, it leaves no trace of.
class FrameSink {
 public:
  FrameSink() = default;
  FrameSink(const FrameSink&) = delete;
  FrameSink& operator=(const FrameSink&) = delete;
  virtual ~FrameSink() = default;

  // If so, write() may run on several threads at once, and may get a frame again. Else frames come once, in order.
  [[nodiscard]] virtual bool takes_any_order() const { return false; }
  // Throws Error.
  virtual void write(const Frame& frame) = 0;
  // After the last frame. Throws Error.
  virtual void finish() {}
};

}  // namespace fragplay
