#include "playback/controls.h"

#include <algorithm>
#include <cmath>

namespace fragplay {
namespace {

constexpr int kDownRow = 0;
constexpr int kPressedRow = kKeyCodes;
constexpr int kToggledRow = 2 * kKeyCodes;

bool is_key_code(int code) { return code >= 0 && code < kKeyCodes; }

}  // namespace

void Mouse::press(Vec2 point) {
  down_ = press_unseen_ = true;
  move(point);
  pressed_at_ = dragged_to_;
}

void Mouse::move(Vec2 point) {
  hover_ = point;
  if (down_) dragged_to_ = {std::floor(point[0]), std::floor(point[1])};
}

Vec4 Mouse::next_frame() {
  // Subtracting from zero keeps the zeros before any press positive.
  const float x = std::abs(pressed_at_[0]);
  const float y = std::abs(pressed_at_[1]);
  const Vec4 value{dragged_to_[0], dragged_to_[1], down_ || press_unseen_ ? x : 0 - x, press_unseen_ ? y : 0 - y};
  press_unseen_ = false;
  return value;
}

void Keyboard::press(int code) {
  if (!is_key_code(code) || texels_[kDownRow + code]) return;
  texels_[kDownRow + code] = texels_[kPressedRow + code] = 255;
  texels_[kToggledRow + code] ^= 255;
}

void Keyboard::release(int code) {
  if (is_key_code(code)) texels_[kDownRow + code] = 0;
}

KeyTexels Keyboard::next_frame() {
  const KeyTexels texels = texels_;
  std::fill_n(&texels_[kPressedRow], kKeyCodes, 0);
  return texels;
}

}  // namespace fragplay
