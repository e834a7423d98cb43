#pragma once

#include <string>
#include <variant>
#include <vector>

namespace fragplay::window {

// Keys are named as shaders name them, by JavaScript's keyCode. Letters and digits are their capital ASCII codes.
namespace key {
inline constexpr int kBackspace = 8, kTab = 9, kEnter = 13, kShift = 16, kControl = 17, kEscape = 27, kSpace = 32;
inline constexpr int kPageUp = 33, kPageDown = 34, kEnd = 35, kHome = 36, kLeft = 37, kUp = 38, kRight = 39, kDown = 40;
inline constexpr int kDelete = 46, kF1 = 112, kF11 = 122, kPeriod = 190, kLeftBracket = 219, kRightBracket = 221;
}  // namespace key

struct KeyEvent {
  int code = 0;
  bool down = false;
  bool repeat = false;
  bool control = false;
  bool shift = false;
};

struct TextEvent {
  char32_t character = 0;
};

// In pixels from the top left. During a drag it may lie outside the window.
struct MoveEvent {
  double x = 0;
  double y = 0;
};

struct LeaveEvent {};

struct ButtonEvent {
  int button = 0;  // left, right, middle, ...
  bool down = false;
};

struct ScrollEvent {
  double lines = 0;
};

struct DropEvent {
  std::vector<std::string> paths;
};

// What the window showed has been lost.
struct ExposeEvent {};

using Event =
    std::variant<KeyEvent, TextEvent, MoveEvent, LeaveEvent, ButtonEvent, ScrollEvent, DropEvent, ExposeEvent>;

}  // namespace fragplay::window
