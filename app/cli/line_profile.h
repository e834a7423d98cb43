#pragma once

#include <optional>
#include <string>
#include <vector>

#include "debug/capture.h"

namespace fragplay::cli {

struct LineShare {
  std::string file;
  std::uint32_t line = 0;
  std::string code;
  double share = 0;  // of the time of all the passes
};

struct CapturedPass {
  int pass = 0;
  debug::CapturedDraw draw;
};

// The lines on which the interpreter spends any time in those passes, the costliest first. Throws Error.
[[nodiscard]] std::vector<LineShare> profile_lines(const Project& source, const std::vector<CapturedPass>& passes,
                                                   std::optional<cpu::SimdTarget> simd);

}  // namespace fragplay::cli
