#pragma once

#include "viewer/inspection.h"
#include "viewer/source_panel.h"

namespace fragplay::viewer {

// The overlay's part in debugging: which tools are on, and what they show besides the picture.
class DebugTools {
 public:
  explicit DebugTools(Inspection& inspection) : inspection_(inspection) {}

  void toggle_marks() { marks_faults_ = !marks_faults_; }
  void toggle_times() { shows_times_ = !shows_times_; }
  void toggle_picking();
  void switch_off();
  [[nodiscard]] bool any() const { return marks_faults_ || shows_times_ || is_picking_; }
  // Whether a click on the picture is for pick(), and not for the shader.
  [[nodiscard]] bool is_picking() const { return is_picking_; }
  // From 0 to 1 across the window, from the bottom left.
  void pick(Vec2 point) { picked_ = point; }
  [[nodiscard]] const std::optional<Vec2>& picked() const { return picked_; }

  [[nodiscard]] Inspection::Question question(int buffer, std::optional<Vec2> point) const {
    return {buffer, point, picked_, marks_faults_, shows_times_};
  }

  // Within a panel: the value under the pointer, and a legend for each tool that is on.
  void draw_readings(float width);
  // For the picked pixel of `demo`.
  void draw_source(const std::shared_ptr<const Demo>& demo, ImVec2 place, ImVec2 size);

 private:
  void draw_heat_legend(const std::optional<Inspection::Reading>& reading, float width);

  Inspection& inspection_;
  SourcePanel panel_;
  std::optional<Vec2> picked_;
  bool marks_faults_ = false, shows_times_ = false, is_picking_ = false;
};

}  // namespace fragplay::viewer
