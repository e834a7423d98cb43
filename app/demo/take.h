#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "demo/module_interface.h"

namespace fragplay {

// Something that the user did to a playing demo.
struct Action {
  enum class Kind : std::uint8_t { pointer, button, key, set };

  double seconds = 0;
  Kind kind = Kind::pointer;
  Vec4 value{};       // a parameter's; or the pointer, from 0 to 1 across the picture from its bottom left
  bool down = false;  // of the button or a key
  int key = 0;
  std::string parameter;
  bool operator==(const Action&) const = default;
};

// A recorded performance.
struct Take {
  std::vector<Action> actions;  // in order of time
  double end = 0;
  bool operator==(const Take&) const = default;
};

}  // namespace fragplay
