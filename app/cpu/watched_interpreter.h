#pragma once

#include <functional>
#include <span>
#include <vector>

#include "cpu/interpreter.h"

namespace fragplay::cpu {

// An interpreter for a debugger or a profiler. These calls draw on the caller's thread, and may throw Cancelled.
class WatchedInterpreter final : public Interpreter {
 public:
  using NoteObserver = std::function<void(std::uint32_t number, const std::array<std::uint32_t, 4>& values)>;

  explicit WatchedInterpreter(std::optional<SimdTarget> simd) : Interpreter({simd, 1}) {}

  // Draws the quad at the target's bottom left, and reports the notes (spirv/notes.h) of one of its pixels until that
  // is discarded. False if it has stopped because the quad came to more than `most_notes`.
  [[nodiscard]] bool watch_notes(const Draw& draw, Pixel pixel, std::size_t most_notes, const NoteObserver& observer);

  [[nodiscard]] Size tile_size() const { return {machine().lanes, kTileRows}; }
  // The seconds that each tile takes by itself. They are named by their bottom left pixels.
  [[nodiscard]] std::vector<float> time_tiles(const Draw& draw, std::span<const Pixel> tiles);

  // The seconds that the whole draw spends on each line below `line_count`, as sampled for about `seconds`.
  [[nodiscard]] std::vector<double> time_lines(const Draw& draw, std::size_t line_count, double seconds);
};

}  // namespace fragplay::cpu
