// The table of one target's handlers, and the driver that runs them for a tile.
#include <utility>

#include "cpu/flush_denormals.h"
#include "cpu/simd/handlers.h"

namespace fragplay::cpu::FRAGPLAY_SIMD {
namespace {

template <class Visit>
constexpr void for_each_variant(Visit visit) {
  for (int op = 0; op < kOpCount; ++op) {
    // Only an op's own operands can have a place.
    const int arity = info(static_cast<Op>(op)).arity;
    const std::uint32_t stride = 8U << 2 * (arity < 3 ? 3 - arity : 0);
    for (std::uint32_t places = 0; places < Variant::kKeysPerOp; places += stride) {
      for (std::uint32_t sink = 0; sink <= static_cast<std::uint32_t>(Sink::jump); ++sink) {
        const std::uint32_t key = op * Variant::kKeysPerOp + places + sink;
        if (has_handler(Variant::from_key(key))) visit(key);
      }
    }
  }
}

constexpr std::size_t kHandlerCount = [] {
  std::size_t count = 0;
  for_each_variant([&count](std::uint32_t /*key*/) { ++count; });
  return count;
}();

constexpr auto kKeys = [] {
  std::array<std::uint32_t, kHandlerCount> keys{};
  std::size_t count = 0;
  for_each_variant([&](std::uint32_t key) { keys[count++] = key; });
  return keys;
}();

constexpr auto kHandlers = []<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
  return std::array<Handler, kHandlerCount>{handler_of<kKeys[kIndex]>()...};
}(std::make_index_sequence<kHandlerCount>());

Handler find_handler(std::uint32_t key) {
  std::size_t low = 0;
  for (std::size_t step = std::bit_floor(kHandlerCount); step > 0; step /= 2) {
    if (low + step < kHandlerCount && kKeys[low + step] <= key) low += step;
  }
  return kKeys[low] == key ? kHandlers[low] : nullptr;
}

void run_from(const std::byte* code, void* memory, TileMask active) {
  const Raw zero = splat(0).raw;
  read<Handler>(code)(code, static_cast<std::byte*>(memory), active, zero, zero, zero, zero, zero, zero, zero, zero);
}

FRAGPLAY_HANDLER(stop) {}

// Runs the op's scalar handler as a program of one instruction.
std::uint32_t evaluate(Op op, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  Variant variant{.op = op, .sink = Sink::scalar};
  std::uint32_t memory[] = {a, b, c, 0};
  std::byte code[2 * sizeof(Handler) + sizeof memory];
  std::byte* next = code + sizeof(Handler);
  for (int index = 0; index <= info(op).arity; ++index, next += sizeof(std::uint32_t)) {
    if (index < info(op).arity) variant.places[index] = Place::scalar;
    write<std::uint32_t>(next, index * sizeof(std::uint32_t));
  }
  write<Handler>(code, find_handler(variant.key()));
  write<Handler>(next, stop);
  const FlushDenormals flush;
  run_from(code, memory, 0);
  return memory[info(op).arity];
}

Stop run(TileState& state, const std::atomic<bool>& cancelled) {
  constexpr int kLoopRoundsAtATime = 256;
  do {
    if (cancelled.load(std::memory_order_relaxed)) return Stop::finished;
    state.loop_rounds_left = kLoopRoundsAtATime;
    run_from(state.resume, &state, static_cast<TileMask>(state.active));
  } while (state.stop == Stop::pause);
  return state.stop;
}

AnyHandler handler_for(std::uint32_t key) { return reinterpret_cast<AnyHandler>(find_handler(key)); }

}  // namespace

extern const Machine kMachine;
const Machine kMachine{kLanes, evaluate, handler_for, run};

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
