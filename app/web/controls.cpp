#include "controls.h"

#include <cmath>

#include "credits.h"
#include "user_input.h"

namespace fragplay::web {
namespace {

constexpr double kIdleSeconds = 2.5;

void set_visible(const char* id, bool visible) { element(id).set("hidden", !visible); }
void set_flag(const char* id, const char* name, bool value) {
  set_attribute(element(id), name, value ? "true" : "false");
}

}  // namespace

Controls::Controls(Player& player) : player_(player), parameters_(player) {
  const Scene& scene = player.demo().scene;
  element("title").set("textContent", scene.credits.byline());
  set_visible("full-screen", full_screen_is_allowed());
  set_visible("time", scene.window.length.has_value());
  time_.set("max", scene.window.length.value_or(0));
  listen(time_, "input", [this](const val&) { player_.transport().seek(time_["valueAsNumber"].as<double>()); });

  on_click("play", [this] { player_.toggle_pause(); });
  on_click("restart", [this] { player_.restart(); });
  // The click that lets the sound start must not mute it too.
  on_click("sound", [this] {
    if (!std::exchange(was_waiting_for_click_, false)) player_.toggle_mute();
  });
  on_click("sound-hint", [] {});
  on_click("show-parameters", [this] { toggle_panel(Panel::parameters); });
  on_click("show-credits", [this] { toggle_panel(Panel::credits); });
  on_click("full-screen", toggle_full_screen);
  listen(document(), "pointermove", [this](const val&) { touched_at_ = steady_seconds(); });
  listen(document(), "pointerdown", [this](const val&) {
    touched_at_ = steady_seconds();
    was_waiting_for_click_ = player_.waits_for_click();
  });
}

void Controls::on_click(const char* id, const std::function<void()>& action) {
  listen(element(id), "click", [this, action](const val& event) {
    // After a pointer's click, Space is for the demo again.
    if (event["detail"].as<int>() > 0) player_.canvas().node().call<void>("focus");
    action();
  });
}

void Controls::toggle_panel(Panel panel) {
  panel_ = panel_ == panel ? Panel::none : panel;
  // This unpacks each scene of a show, so it waits until it is wanted.
  const val credited = element("credited");
  if (panel_ == Panel::credits && credited["firstChild"].isNull()) append_credits(credited, player_.demo());
}

void Controls::update() {
  const bool paused = player_.transport().paused();
  const bool has_parameters = !player_.lead()->demo().scene.parameters.empty();
  const Panel panel = panel_ == Panel::parameters && !has_parameters ? Panel::none : panel_;
  const Look look{.paused = paused,
                  .idle = !paused && panel == Panel::none && steady_seconds() - touched_at_ > kIdleSeconds,
                  .audible = player_.is_audible(),
                  .waits_for_click = player_.waits_for_click(),
                  .muted = player_.muted(),
                  .has_parameters = has_parameters,
                  .panel = panel};
  if (std::exchange(shown_, look) != look) show(look);
  if (panel == Panel::parameters) parameters_.update();

  const WindowDefaults& window = player_.demo().scene.window;
  const double seconds = player_.transport().seconds();
  if (window.length) time_.set("valueAsNumber", window.loop ? std::fmod(seconds, *window.length) : seconds);
}

void Controls::show(const Look& look) const {
  set_state(look.paused ? "paused" : "playing");
  document()["documentElement"]["classList"].call<bool>("toggle", val("idle"), look.idle);
  set_flag("play", "aria-pressed", !look.paused);
  set_visible("sound", look.audible);
  set_flag("sound", "aria-pressed", !look.muted && !look.waits_for_click);
  set_visible("sound-hint", look.waits_for_click);
  set_visible("show-parameters", look.has_parameters);
  set_flag("show-parameters", "aria-expanded", look.panel == Panel::parameters);
  set_visible("parameters", look.panel == Panel::parameters);
  set_flag("show-credits", "aria-expanded", look.panel == Panel::credits);
  set_visible("credits", look.panel == Panel::credits);
}

}  // namespace fragplay::web
