// The table of one target's handlers, and the driver that runs them over tiles.
#include <utility>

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

// GPUs flush denormal numbers to zero, and CPUs can be very slow with them.
class FlushDenormals {
 public:
#if HWY_ARCH_X86
  FlushDenormals() : before_(_mm_getcsr()) { _mm_setcsr(before_ | 0x8040); }
  ~FlushDenormals() { _mm_setcsr(before_); }
#else
  FlushDenormals() {
    asm volatile("mrs %0, fpcr" : "=r"(before_));
    asm volatile("msr fpcr, %0" : : "r"(before_ | 1 << 24) : "memory");
  }
  ~FlushDenormals() { asm volatile("msr fpcr, %0" : : "r"(before_) : "memory"); }
#endif
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;

 private:
  std::uint64_t before_;
};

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

void run_prologue(TileState& state, const std::byte* code) {
  const FlushDenormals flush;
  run_from(code, &state, 0);
}

TileMask rectangle(int columns, int rows) {
  const TileMask row = columns < kLanes ? (1U << columns) - 1 : kWholeRow;
  TileMask mask = 0;
  for (int index = 0; index < kTileRows; ++index) mask |= index < rows ? row << index * kLanes : 0;
  return mask;
}

void draw_strip(TileState& state, const std::byte* code, const Strip& strip, const std::atomic<bool>& cancelled) {
  constexpr int kLoopRoundsAtATime = 256;
  const FlushDenormals flush;
  const int rows = strip.area.height - strip.y;
  const TileMask full_width = rectangle(kLanes, rows);
  state.y = strip.y;
  for (state.x = strip.first_x; state.x < strip.end_x; state.x += kLanes) {
    const int columns = strip.area.width - state.x;
    const TileMask inside = columns >= kLanes ? full_width : rectangle(columns, rows);
    write(&state.writable, inside);
    // Pixels outside complete the quads of those inside.
    write(&state.active,
          columns >= kLanes && rows >= kTileRows ? inside : rectangle((columns + 1) & ~1, (rows + 1) & ~1));
    for (state.resume = code; state.resume != nullptr;) {
      if (cancelled.load(std::memory_order_relaxed)) return;
      state.loop_rounds_left = kLoopRoundsAtATime;
      run_from(state.resume, &state, read<TileMask>(&state.active));
    }
  }
}

AnyHandler handler_for(std::uint32_t key) { return reinterpret_cast<AnyHandler>(find_handler(key)); }

}  // namespace

extern const Machine kMachine;
const Machine kMachine{kLanes, evaluate, handler_for, run_prologue, draw_strip};

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
