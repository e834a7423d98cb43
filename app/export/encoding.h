#pragma once

#include <optional>
#include <string>
#include <vector>

#include "export/frame_sink.h"

namespace fragplay {

// How a file is to hold its frames, as far as its format leaves a choice.
struct Encoding {
  bool alpha = false;
  int bits = 8;                             // of a channel; frames are rgba32f if there are more than 8
  std::optional<int> quality;               // from 0 to 100
  std::vector<std::string> ffmpeg_options;  // the user's own, for the output
};

// An rgba32f frame as RGBA of 16 bits, high byte first, with its bottom row first and no padding.
[[nodiscard]] Bytes in_sixteen_bits(const Frame& frame);

}  // namespace fragplay
