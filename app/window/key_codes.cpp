#include "window/key_codes.h"

#include <GLFW/glfw3.h>

#include <cstdint>

namespace fragplay::window {
namespace {

// `count` keys in a row that have codes in a row.
struct KeyRun {
  std::uint16_t glfw_key;
  std::uint8_t code;
  std::uint8_t count = 1;
};

constexpr KeyRun kKeyRuns[] = {
    {GLFW_KEY_A, 'A', 26},
    {GLFW_KEY_0, '0', 10},
    {GLFW_KEY_F1, 112, 24},
    {GLFW_KEY_KP_0, 96, 10},
    {GLFW_KEY_BACKSPACE, 8},
    {GLFW_KEY_TAB, 9},
    {GLFW_KEY_ENTER, 13},
    {GLFW_KEY_KP_ENTER, 13},
    {GLFW_KEY_LEFT_SHIFT, 16, 3},
    {GLFW_KEY_RIGHT_SHIFT, 16, 3},  // shift, control, alt
    {GLFW_KEY_PAUSE, 19},
    {GLFW_KEY_CAPS_LOCK, 20},
    {GLFW_KEY_ESCAPE, 27},
    {GLFW_KEY_SPACE, 32},
    {GLFW_KEY_PAGE_UP, 33, 2},
    {GLFW_KEY_END, 35},
    {GLFW_KEY_HOME, 36},
    {GLFW_KEY_LEFT, 37},
    {GLFW_KEY_UP, 38},
    {GLFW_KEY_RIGHT, 39},
    {GLFW_KEY_DOWN, 40},
    {GLFW_KEY_PRINT_SCREEN, 44},
    {GLFW_KEY_INSERT, 45, 2},
    {GLFW_KEY_LEFT_SUPER, 91},
    {GLFW_KEY_RIGHT_SUPER, 92, 2},
    {GLFW_KEY_KP_MULTIPLY, 106},
    {GLFW_KEY_KP_ADD, 107},
    {GLFW_KEY_KP_SUBTRACT, 109},
    {GLFW_KEY_KP_DECIMAL, 110, 2},
    {GLFW_KEY_NUM_LOCK, 144},
    {GLFW_KEY_SCROLL_LOCK, 145},
    {GLFW_KEY_SEMICOLON, 186},
    {GLFW_KEY_EQUAL, 187},
    {GLFW_KEY_COMMA, 188, 4},  // , - . /
    {GLFW_KEY_GRAVE_ACCENT, 192},
    {GLFW_KEY_LEFT_BRACKET, 219, 3},
    {GLFW_KEY_APOSTROPHE, 222},
};

}  // namespace

int key_code(int glfw_key, const char* label) {
  if (label && label[0] >= 'a' && label[0] <= 'z' && label[1] == '\0') return label[0] - 'a' + 'A';
  for (const KeyRun& run : kKeyRuns) {
    if (glfw_key >= run.glfw_key && glfw_key < run.glfw_key + run.count) return run.code + glfw_key - run.glfw_key;
  }
  return 0;
}

}  // namespace fragplay::window
