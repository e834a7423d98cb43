#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compiler/compiler.h"
#include "debug/capture.h"

namespace fragplay::debug {

// What one pixel of one pass did. Lines are indices into LinedPass::lines.
struct PixelTrace {
  // An assignment, a parameter, a condition or a `return`.
  struct Watched {
    std::uint32_t line = 0;
    std::size_t count = 0;            // how often the pixel came by, which may be never
    std::string last;                 // "d = 0.53"
    std::vector<std::string> firsts;  // the same for its first few times
  };
  struct Finding {
    std::uint32_t line = 0;
    std::string text;  // "NaN arises from sqrt(-0.25)"
  };

  std::vector<Watched> watched;   // in the order of the code
  std::vector<Finding> findings;  // the origin of what is wrong with the colour comes first
  std::optional<Vec4> colour;     // unless it was discarded, or did not end
  bool has_ended = true;          // within limits::kTracedSteps

  // "(0.5, 1, NaN, 1)", "discarded", or why there is no colour.
  [[nodiscard]] std::string outcome() const;
};

// Hears of each value of a Watched, in the order of time.
using ValueObserver = std::function<void(std::uint32_t line, const std::string& text)>;

// Throws Cancelled, or an Error that names no file.
[[nodiscard]] PixelTrace trace_pixel(const compiler::LinedPass& pass, const CapturedDraw& draw, Pixel pixel,
                                     const ReplayOptions& options = {}, const ValueObserver& observer = {});

// "waves.glsl:12"
[[nodiscard]] std::string place_of(const compiler::LinedPass& pass, std::uint32_t line);

}  // namespace fragplay::debug
