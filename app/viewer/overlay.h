#pragma once

#include <string>

#include "live/live_inputs.h"
#include "viewer/debug_tools.h"
#include "viewer/input_picker.h"
#include "viewer/time_slider.h"
#include "viewer/workbench.h"

namespace fragplay::viewer {

// The controls over a playing demo.
class Overlay {
 public:
  struct Request {
    bool launcher = false;
    bool help = false;
    bool save = false;
    InputPicker::Request input;
  };

  Overlay(window::Player& player, Inspection& inspection, live::LiveInputs& live, const Workbench& workbench)
      : player_(player),
        inspection_(inspection),
        live_(live),
        workbench_(workbench),
        time_slider_(player),
        tools_(inspection) {}

  // The player must have a demo. `title` stands in where that has none. Panels keep out of the height `taken` at the
  // bottom.
  [[nodiscard]] Request draw(const std::string& title, float taken);
  [[nodiscard]] InputPicker& inputs();
  // Call while it is not drawn, so that no pixel is read for it.
  void stop_inspecting();

  // The image, then each buffer in turn.
  void show_next_buffer();
  void show_image() { buffer_ = -1; }
  // Empty while the image is shown.
  [[nodiscard]] std::string buffer_name() const;
  [[nodiscard]] TimeSlider& time_slider() { return time_slider_; }
  [[nodiscard]] DebugTools& tools() { return tools_; }
  [[nodiscard]] const DebugTools& tools() const { return tools_; }
  // For the debugger: the pixel under the pointer, in a frame that then stands still.
  void pick_pixel();

 private:
  void draw_facts(const std::string& title, float width, float height, bool on_the_right);
  void draw_debugger(const std::string& title, float height);
  void draw_live_inputs();
  void draw_transport(Request& request);
  void draw_settings(float width, float height, Request& request);
  void draw_preference();
  void draw_parameter(int index);
  void ask(std::optional<Vec2> point);
  // "Label (Key)", with Ctrl where the shader has the plain keys.
  [[nodiscard]] std::string tip(const std::string& label, const std::string& key) const;

  window::Player& player_;
  Inspection& inspection_;
  live::LiveInputs& live_;
  const Workbench& workbench_;
  InputPicker inputs_;
  TimeSlider time_slider_;
  DebugTools tools_;
  int buffer_ = -1;
};

// The height that the transport bar takes at the bottom, with its margins.
[[nodiscard]] float transport_bar_room();

}  // namespace fragplay::viewer
