#pragma once

#include "parameter_panel.h"

namespace fragplay::web {

// The bar at the bottom of the page, and the panels that it opens. It must last as long as the page.
class Controls {
 public:
  explicit Controls(Player& player);
  Controls(const Controls&) = delete;
  Controls& operator=(const Controls&) = delete;

  // Call for each frame.
  void update();

 private:
  enum class Panel : std::uint8_t { none, parameters, credits };

  // All that the page's elements follow, so that they are touched only when it changes.
  struct Look {
    bool paused = false, idle = false;
    bool audible = false, waits_for_click = false, muted = false;
    bool has_parameters = false;
    Panel panel = Panel::none;

    bool operator==(const Look&) const = default;
  };

  void on_click(const char* id, const std::function<void()>& action);
  void toggle_panel(Panel panel);
  void show(const Look& look) const;

  Player& player_;
  ParameterPanel parameters_;
  val time_ = element("time");
  std::optional<Look> shown_;
  Panel panel_ = Panel::none;
  bool was_waiting_for_click_ = false;  // when the pointer last went down
  double touched_at_ = steady_seconds();
};

}  // namespace fragplay::web
