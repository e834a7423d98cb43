#include "base/child_process.h"

#include <algorithm>
#include <array>

namespace fragplay {

bool ChildProcess::write(ByteView bytes) {
  while (!bytes.empty()) {
    const std::size_t written = child_.write_some(bytes);
    if (written == 0) return false;
    bytes = bytes.subspan(written);
  }
  return true;
}

std::size_t ChildProcess::read(std::span<std::uint8_t> bytes) {
  std::size_t filled = 0;
  while (filled < bytes.size()) {
    const std::size_t count = child_.read_some(bytes.subspan(filled));
    if (count == 0) break;
    filled += count;
  }
  return filled;
}

bool ChildProcess::read_rest(Bytes& bytes, std::size_t most) {
  constexpr std::size_t kStep = 1 << 20;
  while (bytes.size() <= most) {
    const std::size_t filled = bytes.size();
    const std::size_t wanted = std::min(kStep, most - filled + 1);
    bytes.resize(filled + wanted);
    bytes.resize(filled + read(std::span(bytes).subspan(filled)));
    if (bytes.size() < filled + wanted) return true;
  }
  return false;
}

ChildProcess::Outcome ChildProcess::wait() {
  constexpr std::size_t kKeptMessageBytes = 16384;
  child_.close_input();
  for (std::array<std::uint8_t, 4096> unwanted; read(unwanted) != 0;) {
  }
  const int status = child_.await_exit();
  std::string messages = child_.messages(kKeptMessageBytes);
  std::erase(messages, '\r');
  messages.erase(messages.find_last_not_of('\n') + 1);
  return {status, messages};
}

}  // namespace fragplay
