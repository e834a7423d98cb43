#include "cpu/tracing_interpreter.h"

#include <fmt/format.h>

#include "cpu/ir/print.h"

namespace fragplay::cpu {
namespace {

struct Tracer {
  const Bytecode& bytecode;
  const Executable& executable;
  int pixel;
  const TracingInterpreter::Print& print;

  void observe(const TileState& state, std::uint32_t index) const {
    const bool is_active = (state.active >> pixel & 1) != 0;
    if (index >= bytecode.tile_entry && !is_active) return;
    const Step& step = bytecode.steps[index];
    std::string values;
    for (const Operand& output : std::span(step.outputs).first(reads_texture(step.op) ? 4 : 1)) {
      if (output.place == Place::none && reads_texture(step.op)) continue;
      const Operand result = output.place == Place::none ? Operand{Place::accumulator} : output;
      values += " " + describe_bits(executable.value_of(result, state, pixel));
    }
    print(fmt::format("{:5}  {:<52} ->{}\n", index, describe(bytecode, index), values));
  }
};

}  // namespace

void TracingInterpreter::draw(const Draw& draw) {
  // Of a cube's six faces, the first stands for all.
  if (draw.face == 0) {
    if (lists_) print_(listing_of(bytecode_of(*draw.program, BoundDraw(draw, unbound()).mipmapped)));
    if (traced_ && traced_->x < draw.area.width && traced_->y < draw.area.height) print_trace(draw, *traced_);
  }
  if (!lists_) Interpreter::draw(draw);
}

void TracingInterpreter::print_trace(const Draw& draw, Pixel pixel) {
  BoundDraw bound(draw, unbound());
  const Bytecode bytecode = bytecode_of(*draw.program, bound.mipmapped);
  const Executable executable(bytecode, machine(), Watch::results);
  const int lanes = machine().lanes;
  Tracer tracer{bytecode, executable, pixel.y % kTileRows * lanes + pixel.x % lanes, print_};
  draw_observed(executable, bound,
                {pixel.x - pixel.x % lanes, pixel.y - pixel.y % kTileRows, {lanes, kTileRows}, draw.area}, tracer);
}

}  // namespace fragplay::cpu
