// The table of one target's handlers, and the driver that runs them for a tile.
#include <cassert>
#include <utility>

#include "cpu/flush_denormals.h"
#include "cpu/simd/control_handlers.h"
#include "cpu/simd/handled_keys.h"
#include "cpu/simd/interpolation.h"
#include "cpu/simd/memory_handlers.h"
#include "cpu/simd/value_handlers.h"

namespace fragplay::cpu::FRAGPLAY_SIMD {
namespace {

template <std::uint32_t kKey>
constexpr Handler handler_of() {
  constexpr Variant kVariant = Variant::from_key(kKey);
  constexpr Opcode op = kVariant.op;
  constexpr bool kScalarFirst = kVariant.places[0] == Place::scalar;
  if constexpr (kVariant.sink == Sink::leave || kVariant.sink == Sink::jump) {
    return exit_block<kKey>;
  } else if constexpr (is_arithmetic(op)) {
    return compute<kKey>;
  } else if constexpr (reads_texture(op)) {
    return call_out<read_texture<op, kVariant.sink>>;
  } else {
    switch (op) {
      case Opcode::pixel_x: return pixel_position<Opcode::pixel_x>;
      case Opcode::pixel_y: return pixel_position<Opcode::pixel_y>;
      case Opcode::ddx: return difference_across;
      case Opcode::quad_first: return spread_over_quad;
      case Opcode::ddy: return difference_up;
      case Opcode::lookup: return kScalarFirst ? look_up_scalar : gather<Opcode::lookup>;
      case Opcode::load: return kScalarFirst ? access_element<Opcode::load> : gather<Opcode::load>;
      case Opcode::store: return kScalarFirst ? access_element<Opcode::store> : scatter;
      case Opcode::clear: return clear_array;
      case Opcode::discard: return discard;
      case Opcode::access: return call_out<access_storage>;
      case Opcode::output: return call_out<write_colour>;
      case Opcode::end: return rejoin;
      case Opcode::repeat: return repeat;
      case Opcode::gate: return kScalarFirst ? gate<true> : gate<false>;
      case Opcode::unpack: return unpack;
      case Opcode::move: return kScalarFirst ? move_operand<Place::scalar> : move_operand<Place::vector>;
      case Opcode::mark: return mark_line;
      case Opcode::probe: return probe;
      default: return halt;
    }
  }
}

constexpr auto kHandlers = []<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
  return std::array<Handler, kHandlerCount>{handler_of<kHandledKeys[kIndex]>()...};
}(std::make_index_sequence<kHandlerCount>());

CodeWord head_for(Handler handler) {
  const std::intptr_t distance = std::bit_cast<std::intptr_t>(handler) - std::bit_cast<std::intptr_t>(&halt);
  const CodeWord head = head_for_handler(static_cast<std::int32_t>(distance));
  assert(static_cast<std::int64_t>(head) >> kOperandBits == distance && "the handlers lie too far apart");
  return head;
}

CodeWord head_for_variant(std::uint32_t key) {
  std::size_t low = 0;
  for (std::size_t step = std::bit_floor(kHandlerCount); step > 0; step /= 2) {
    if (low + step < kHandlerCount && kHandledKeys[low + step] <= key) low += step;
  }
  return head_for(kHandlers[low]);
}

void run_from(const CodeWord* code, void* start) {
  auto* const memory = static_cast<std::byte*>(start);
#define FRAGPLAY_ROW(n) const Raw r##n = splat(0).raw;
  FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
  const EncodedStep first(code, memory);
  FRAGPLAY_RUN(first);
}

FRAGPLAY_HANDLER(stop) {}

// Runs the op's scalar handler as a program of one instruction.
std::uint32_t evaluate(Op op, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  Variant variant{.op = opcode_of(op), .sink = Sink::scalar};
  for (int input = 0; input < info(op).arity; ++input) variant.places[input] = Place::scalar;
  std::uint32_t scalars[] = {a, b, c, 0};
  CodeWord code[1 + kLookahead] = {head_for_variant(variant.key()), head_for(stop)};
  int scalar = 0;
  for (const Field& field : fields_of(variant)) {
    if (field.place == Place::scalar) code[0] |= field.holding(scalar);
    ++scalar;
  }
  const FlushDenormals flush;
  run_from(code, scalars);
  return scalars[kOutputField];
}

Stop run(TileState& state, const std::atomic<bool>& cancelled) {
  constexpr int kLoopRoundsAtATime = 256;
  do {
    if (cancelled.load(std::memory_order_relaxed)) return Stop::finished;
    state.loop_rounds_left = kLoopRoundsAtATime;
    run_from(state.resume, &state);
  } while (state.stop == Stop::pause);
  return state.stop;
}

}  // namespace

extern const Machine kMachine;
const Machine kMachine{kLanes, evaluate, head_for_variant, run, guess_centres, guess_edges, find_doubtful};

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
