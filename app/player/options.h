#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "base/error.h"
#include "window/play.h"

namespace fragplay::player {

// A command line that makes no sense; the exit status is 2.
class UsageError : public Error {
 public:
  explicit UsageError(std::string cause) : Error("", std::move(cause), "--help lists the options") {}
};

struct Options {
  window::Options window;  // the size, time and back end serve for a picture file too
  std::optional<int> threads;
  std::size_t demo = 0;
  std::string output;
  bool windowed = false;
  bool about = false;
  bool help = false;
};

extern const char* const kHelp;

// Through getopt, since CLI11 is as large as the whole player.
[[nodiscard]] Options parse_options(int argc, char** argv);

}  // namespace fragplay::player
