#pragma once

#include <vector>

#include "compiler/compiler.h"
#include "debug/capture.h"

// Where one thread of the interpreter spends its time. These throw Cancelled, or an Error that names no file.
namespace fragplay::debug {

// The picture as a grid of cells from its bottom left, each with the time of one tile in it.
struct TileTimes {
  Size cell;  // in pixels: one tile, unless that would make very many cells
  Size grid;
  std::vector<float> seconds;  // row by row
  float nearly_longest = 0;    // the 99th percentile

  [[nodiscard]] float at(Pixel pixel) const;
};

[[nodiscard]] TileTimes time_tiles(const Spirv& module, const CapturedDraw& draw, const ReplayOptions& options = {});

// The seconds of the whole draw for each of LinedPass::lines, from sampling it for about `seconds`. A line is not
// charged for the user's functions that it calls.
[[nodiscard]] std::vector<double> time_lines(const compiler::LinedPass& pass, const CapturedDraw& draw, double seconds,
                                             const ReplayOptions& options = {});

// The lines of a file of a LinedPass, without their ends.
[[nodiscard]] std::vector<std::string_view> lines_of(const SourceFile& file);

}  // namespace fragplay::debug
