#include "cpu/watched_interpreter.h"

#include <algorithm>
#include <exception>
#include <limits>
#include <numeric>
#include <random>
#include <thread>

#include "playback/clock.h"

namespace fragplay::cpu {
namespace {

struct NoteReader {
  const Bytecode& bytecode;
  const Executable& executable;
  int pixel;  // in the tile
  std::size_t notes_left;
  const WatchedInterpreter::NoteObserver& observer;
  Renderer& renderer;
  std::exception_ptr failure = nullptr;

  void observe(const TileState& state, std::uint32_t index) {
    if (notes_left == 0 || failure) return renderer.cancel();
    --notes_left;
    if (((state.active & state.writable) >> pixel & 1) == 0) return;
    const Step& step = bytecode.steps[index];
    std::array<std::uint32_t, 4> values{};
    std::ranges::transform(step.inputs, values.begin(),
                           [&](const Operand& input) { return executable.value_of(input, state, pixel); });
    try {
      observer(step.channel, values);
    } catch (...) {
      failure = std::current_exception();  // The handlers have no unwind tables, so nothing may be thrown through them.
      renderer.cancel();
    }
  }
};

std::vector<int> shuffled_indices(std::size_t count) {
  std::vector<int> indices(count);
  std::ranges::iota(indices, 0);
  std::ranges::shuffle(indices, std::minstd_rand(std::random_device()()));
  return indices;
}

void find_starts_of_lines(Bytecode& bytecode) {
  std::vector<Step>& steps = bytecode.steps;
  steps[bytecode.tile_entry].starts_line = true;
  for (std::size_t index = bytecode.tile_entry + 1; index < steps.size(); ++index) {
    const Step& before = steps[index - 1];
    steps[index].starts_line |= steps[index].line != before.line || before.op == Opcode::gate;
    if (before.has_target()) steps[before.target].starts_line = true;
  }
}

// Counts how often another thread is found on each line. It spins, since no system sleeps for so short a time.
class LineSampler {
 public:
  explicit LineSampler(std::size_t line_count)
      : counts_(line_count), thread_([this](const std::stop_token& stop) { sample(stop); }) {}

  [[nodiscard]] std::atomic<std::uint32_t>& running_line() { return running_line_; }
  [[nodiscard]] std::vector<double> finish() && {
    thread_ = {};
    return std::move(counts_);
  }

 private:
  void sample(const std::stop_token& stop) {
    constexpr double kInterval = 20e-6;
    while (!stop.stop_requested()) {
      for (const double next = steady_seconds() + kInterval; steady_seconds() < next;) std::this_thread::yield();
      if (const std::uint32_t line = running_line_.load(std::memory_order_relaxed); line < counts_.size())
        ++counts_[line];
    }
  }

  alignas(64) std::atomic<std::uint32_t> running_line_ = UINT32_MAX;
  alignas(64) std::vector<double> counts_;
  std::jthread thread_;
};

}  // namespace

bool WatchedInterpreter::watch_notes(const Draw& draw, Pixel pixel, std::size_t most_notes,
                                     const NoteObserver& observer) {
  BoundDraw bound(draw, unbound());
  const Bytecode bytecode = bytecode_of(*draw.program, bound.mipmapped);
  const Executable executable(bytecode, machine(), Watch::notes);
  NoteReader reader{bytecode, executable, pixel.y * machine().lanes + pixel.x, most_notes, observer, *this};
  draw_observed(executable, bound, {0, 0, tile_size(), {2, 2}}, reader);
  if (reader.failure) std::rethrow_exception(reader.failure);
  if (reader.notes_left == 0) return false;
  finish();
  return true;
}

std::vector<float> WatchedInterpreter::time_tiles(const Draw& draw, std::span<const Pixel> tiles) {
  constexpr int kFewestRounds = 2, kMostRounds = 8;
  constexpr double kSecondsForMoreRounds = 0.5;
  const BoundDraw bound(draw, unbound());
  const Executable executable(bytecode_of(*draw.program, bound.mipmapped), machine());
  TileScheduler scheduler(executable);
  scheduler.begin_draw(bound.state, bound.inputs);
  // Each tile keeps its best time. The order is random, so that other programs' load leaves no pattern in the map.
  std::vector<float> times(tiles.size(), std::numeric_limits<float>::infinity());
  const double enough = steady_seconds() + kSecondsForMoreRounds;
  for (int round = 0; round < (steady_seconds() < enough ? kMostRounds : kFewestRounds); ++round) {
    for (const int index : shuffled_indices(tiles.size())) {
      const double start = steady_seconds();
      scheduler.draw({tiles[index].x, tiles[index].y, tile_size(), draw.area}, cancelled());
      times[index] = std::min(times[index], static_cast<float>(steady_seconds() - start));
    }
  }
  finish();
  return times;
}

std::vector<double> WatchedInterpreter::time_lines(const Draw& draw, std::size_t line_count, double seconds) {
  BoundDraw bound(draw, unbound());
  Bytecode bytecode = bytecode_of(*draw.program, bound.mipmapped);
  find_starts_of_lines(bytecode);
  const Executable executable(bytecode, machine(), Watch::lines);
  const PatchGrid grid(executable, draw.area);
  // A slow draw has time for only some patches, so they are a random sample.
  const std::vector<int> patches = shuffled_indices(grid.count());

  TileScheduler scheduler(executable);
  LineSampler sampler(line_count);
  bound.state.running_line = &sampler.running_line();
  scheduler.begin_draw(bound.state, bound.inputs);
  std::size_t drawn = 0;
  const double start = steady_seconds();
  do {
    scheduler.draw(grid[patches[drawn++ % patches.size()]], cancelled());
    note_progress();
  } while (steady_seconds() < start + seconds && !cancelled());
  const double whole = (steady_seconds() - start) * static_cast<double>(patches.size()) / static_cast<double>(drawn);

  std::vector<double> times = std::move(sampler).finish();
  finish();
  const double samples = std::max(std::reduce(times.begin(), times.end()), 1.0);
  for (double& time : times) time *= whole / samples;
  return times;
}

}  // namespace fragplay::cpu
