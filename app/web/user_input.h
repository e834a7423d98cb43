#pragma once

#include <set>

#include "player.h"

namespace fragplay::web {

// Gives the shader the mouse, a finger and the keys, and acts on the shortcuts. It must last as long as the page.
class UserInput {
 public:
  explicit UserInput(Player& player);
  UserInput(const UserInput&) = delete;
  UserInput& operator=(const UserInput&) = delete;

 private:
  void listen_to_pointer();
  void press_key(const val& event);
  [[nodiscard]] bool take_shortcut(int code);
  void release_key(int code);

  Player& player_;
  std::set<int> held_keys_;
};

[[nodiscard]] bool full_screen_is_allowed();
void toggle_full_screen();

}  // namespace fragplay::web
