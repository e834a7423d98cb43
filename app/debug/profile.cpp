#include "debug/profile.h"

#include <algorithm>
#include <ranges>

#include "base/rounding.h"

namespace fragplay::debug {
namespace {

constexpr int kMostCells = 8000;

float percentile_99(std::vector<float> values) {
  std::ranges::sort(values);
  return values[(values.size() - 1) * 99 / 100];
}

}  // namespace

float TileTimes::at(Pixel pixel) const {
  const int column = std::min(pixel.x / cell.width, grid.width - 1),
            row = std::min(pixel.y / cell.height, grid.height - 1);
  return seconds[static_cast<std::size_t>(row) * grid.width + column];
}

TileTimes time_tiles(const Spirv& module, const CapturedDraw& draw, const ReplayOptions& options) {
  const Size area = draw.target.size;
  Replay replay(draw, module, draw.target.format, area, options);
  const Size tile = replay.interpreter.tile_size();
  TileTimes times;
  for (int tiles_across = 1; times.grid.area() == 0 || times.grid.area() > kMostCells; ++tiles_across) {
    times.cell = {tile.width * tiles_across, tile.height * tiles_across};
    times.grid = {parts_of(area.width, times.cell.width), parts_of(area.height, times.cell.height)};
  }
  std::vector<Pixel> tiles;
  for (int y = 0; y < area.height; y += times.cell.height) {
    for (int x = 0; x < area.width; x += times.cell.width) tiles.push_back({x, y});
  }
  times.seconds = replay.interpreter.time_tiles(replay.draw, tiles);
  times.nearly_longest = percentile_99(times.seconds);
  return times;
}

std::vector<double> time_lines(const compiler::LinedPass& pass, const CapturedDraw& draw, double seconds,
                               const ReplayOptions& options) {
  Replay replay(draw, pass.module, draw.target.format, draw.target.size, options);
  std::vector<double> times = replay.interpreter.time_lines(replay.draw, pass.lines.size(), seconds);
  for (double& time : times) time *= draw.target.depth;  // Of a cube's faces, the first stands for all.
  return times;
}

std::vector<std::string_view> lines_of(const SourceFile& file) {
  std::vector<std::string_view> lines;
  for (const auto line : file.text | std::views::split('\n')) lines.emplace_back(line);
  return lines;
}

}  // namespace fragplay::debug
