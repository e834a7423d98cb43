#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "demo/demo.h"

namespace fragplay::window {

// What can be asked of the render thread.
namespace command {
struct Load {
  std::shared_ptr<const Demo> demo;  // null clears the window
  bool keep_state = false;           // go on with the time and the buffers
};
struct SetParameter {
  int index = 0;
  std::optional<Vec4> value;
};
struct Rewind {};
struct Screenshot {};
struct Show {};
struct Reinspect {};
}  // namespace command

using Command = std::variant<command::Load, command::SetParameter, command::Rewind, command::Screenshot, command::Show,
                             command::Reinspect>;

// The commands that wait. It stays short however slow the frames are, since a command takes the place of an earlier one
// that it makes pointless. The caller does any locking.
class CommandQueue {
 public:
  void push(Command command);

  template <class Kind>
  [[nodiscard]] bool has() const {
    return std::ranges::any_of(commands_, is<Kind>);
  }

  // Removes the oldest of its kind.
  template <class Kind>
  std::optional<Kind> take() {
    const auto found = std::ranges::find_if(commands_, is<Kind>);
    if (found == commands_.end()) return std::nullopt;
    Kind taken = std::get<Kind>(std::move(*found));
    commands_.erase(found);
    return taken;
  }

  template <class Kind>
  void drop() {
    std::erase_if(commands_, is<Kind>);
  }

 private:
  template <class Kind>
  static bool is(const Command& command) {
    return std::holds_alternative<Kind>(command);
  }

  std::vector<Command> commands_;
};

}  // namespace fragplay::window
