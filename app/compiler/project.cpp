#include "compiler/project.h"

namespace fragplay {

const std::map<std::string, int, std::less<>>& sampler_channels() {
  static const auto kChannels = [] {
    std::map<std::string, int, std::less<>> channels{{"backbuffer", kBackbufferChannel}};
    const auto add = [&](const std::string& stem, int first, int count) {
      for (int i = 0; i < count; ++i) channels[stem + std::to_string(i)] = first + i;
    };
    add("iChannel", 0, kMaxChannels);
    add("u_tex", 0, 6);
    add("u_buffer", 6, 4);
    add("u_doubleBuffer", 10, 3);
    return channels;
  }();
  return kChannels;
}

}  // namespace fragplay
