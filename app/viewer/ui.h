#pragma once

#include <functional>
#include <optional>

#include "viewer/rasteriser.h"
#include "window/events.h"

namespace fragplay::viewer {

// Dear ImGui for a window: its fonts and style at the desktop's scale, its input, and its picture.
class Ui {
 public:
  // `draw` makes the widgets of one frame.
  Ui(std::function<void()> draw, std::function<std::string()> clipboard);
  Ui(const Ui&) = delete;
  Ui& operator=(const Ui&) = delete;
  ~Ui();

  void set_display(Size size, float scale);
  // Whether a widget took the event, so that it is not for the shader or for a shortcut.
  bool handle(const window::Event& event);
  // Runs the few frames that ImGui takes to fit a new panel to its content, or to move the focus.
  void settle();
  // The widgets' picture, unless it is the same as last time.
  [[nodiscard]] std::optional<window::Layer> refresh();

 private:
  static const char* read_clipboard(void* self);
  bool handle_key(const window::KeyEvent& press);
  void run_frame();
  void load_fonts();

  std::function<void()> draw_;
  std::function<std::string()> clipboard_;
  std::string clipboard_text_;
  float scale_ = 1;
  FontAtlas font_;  // made when first needed, since a plain start shows no overlay
  double last_frame_at_ = 0;
  std::size_t last_picture_hash_ = 0;
};

}  // namespace fragplay::viewer
