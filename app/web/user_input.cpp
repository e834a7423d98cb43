#include "user_input.h"

namespace fragplay::web {
namespace {

constexpr int kTab = 9, kEnter = 13, kEscape = 27, kF1 = 112, kF12 = 123;

// A control that has the focus gets the keys that work it.
bool is_for_a_control(const val& event, int code) {
  const auto tag = event["target"]["localName"].as<std::string>();
  return tag == "input" || tag == "select" || (tag != "canvas" && tag != "body" && (code == ' ' || code == kEnter));
}

}  // namespace

bool full_screen_is_allowed() { return document()["fullscreenEnabled"].isTrue(); }

void toggle_full_screen() {
  if (!full_screen_is_allowed()) return;
  if (document()["fullscreenElement"].isNull()) {
    document()["documentElement"].call<val>("requestFullscreen");
  } else {
    document().call<val>("exitFullscreen");
  }
}

UserInput::UserInput(Player& player) : player_(player) {
  listen_to_pointer();
  listen(document(), "keydown", [this](const val& event) { press_key(event); });
  listen(document(), "keyup", [this](const val& event) { release_key(event["keyCode"].as<int>()); });
  listen(val::global("window"), "blur", [this](const val&) {
    while (!held_keys_.empty()) release_key(*held_keys_.begin());
  });
  for (const char* gesture : {"keydown", "pointerup"}) {
    listen(document(), gesture, [this](const val&) { player_.allow_sound(); });
  }
}

void UserInput::listen_to_pointer() {
  const val& canvas = player_.canvas().node();
  const auto follow = [&](const char* type, std::optional<bool> down) {
    listen(canvas, type, [this, down](const val& event) {
      if (!event["isPrimary"].as<bool>()) return;  // a second finger
      Transport& transport = player_.transport();
      if (down != false) transport.move_pointer(player_.canvas().point_of(event));
      if (down) transport.set_button(*down);
      if (down == true) event["target"].call<void>("setPointerCapture", event["pointerId"]);
    });
  };
  follow("pointerdown", true);
  follow("pointermove", std::nullopt);
  follow("lostpointercapture", false);  // which also comes when the browser takes a drag for itself
}

void UserInput::press_key(const val& event) {
  if (!event["keyCode"].isNumber() || !player_.lead()) return;
  const auto code = event["keyCode"].as<int>();
  if (is_for_a_control(event, code)) return;
  const bool is_the_browsers = event["ctrlKey"].as<bool>() || event["metaKey"].as<bool>() ||
                               event["altKey"].as<bool>() || code == kTab || code == kEscape ||
                               (code >= kF1 && code <= kF12);
  if (reads_keyboard(player_.lead()->demo().scene)) {
    if (held_keys_.insert(code).second) player_.transport().set_key(code, true);
  } else if (is_the_browsers || event["repeat"].as<bool>() || !take_shortcut(code)) {
    return;
  }
  if (!is_the_browsers) event.call<void>("preventDefault");
}

bool UserInput::take_shortcut(int code) {
  switch (code) {
    case ' ': player_.toggle_pause(); break;
    case 'R': player_.restart(); break;
    case 'M': player_.toggle_mute(); break;
    case 'F': toggle_full_screen(); break;
    default: return false;
  }
  return true;
}

void UserInput::release_key(int code) {
  if (held_keys_.erase(code) > 0) player_.transport().set_key(code, false);
}

}  // namespace fragplay::web
