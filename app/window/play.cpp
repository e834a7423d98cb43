#include "window/play.h"

#include "window/player.h"

namespace fragplay::window {

void play(const std::shared_ptr<const Demo>& demo, const Options& options) {
  Player player(options, demo->scene.window);
  Window& window = player.window();
  if (!demo->scene.credits.title.empty()) window.set_title(demo->scene.credits.title);
  player.load(demo);
  double moved_at = 0;
  while (true) {
    if (const auto failure = player.update()) throw Error(*failure);
    if (window.closing() || player.ended()) break;
    for (const Event& event : player.wait_for_events()) {
      player.handle(event);
      if (std::holds_alternative<MoveEvent>(event)) moved_at = steady_seconds();
    }
    window.set_pointer_visible(!window.full_screen() || steady_seconds() - moved_at < 2);
  }
  end_process_soon(0);
}

}  // namespace fragplay::window
