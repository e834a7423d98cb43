#include "window/command_queue.h"

namespace fragplay::window {
namespace {

bool supersedes(const Command& later, const Command& earlier) {
  if (later.index() != earlier.index()) return false;
  const auto* parameter = std::get_if<command::SetParameter>(&later);
  return !parameter || parameter->index == std::get<command::SetParameter>(earlier).index;
}

}  // namespace

void CommandQueue::push(Command command) {
  const auto earlier = std::ranges::find_if(commands_, [&](const Command& one) { return supersedes(command, one); });
  if (earlier == commands_.end()) return commands_.push_back(std::move(command));
  // If the earlier load was to start afresh, the state that there is belongs to another demo.
  if (auto* load = std::get_if<command::Load>(&command)) {
    load->keep_state = load->keep_state && std::get<command::Load>(*earlier).keep_state;
  }
  *earlier = std::move(command);
}

}  // namespace fragplay::window
