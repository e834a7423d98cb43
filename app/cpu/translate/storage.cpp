// The instructions of storage images.
#include "cpu/ir/limits.h"
#include "cpu/translate/instructions.h"

namespace fragplay::cpu {
namespace {

std::optional<Access> atomic_of(spv::Op op) {
  switch (op) {
    case spv::OpAtomicExchange: return Access::exchange;
    case spv::OpAtomicCompareExchange: return Access::compare_exchange;
    case spv::OpAtomicIAdd: return Access::add;
    case spv::OpAtomicUMin: return Access::min;
    case spv::OpAtomicUMax: return Access::max;
    case spv::OpAtomicAnd: return Access::bit_and;
    case spv::OpAtomicOr: return Access::bit_or;
    case spv::OpAtomicXor: return Access::bit_xor;
    default: return std::nullopt;
  }
}

std::uint32_t storage_of(Objects& objects, Id id) {
  const std::optional<std::uint32_t> image = objects.get(id).storage;
  if (!image) refuse_malformed("an instruction is given no storage image");
  return *image;
}

// `place` is the id whose scalars are x and y.
Value add_access(Objects& objects, Id image, Id place, Access kind, Value value = kZero, Value expected = kZero) {
  const Scalars at = objects.scalars(place);
  return objects.ir().append(
      Instr::access(storage_of(objects, image), kind, {scalar_at(at, 0), scalar_at(at, 1), value, expected}));
}

}  // namespace

bool translate_storage(Objects& objects, const CheckedInstruction& instruction) {
  if (instruction.opcode() == spv::OpImageTexelPointer) {
    objects.define(instruction[1], {.type = instruction[0],
                                    .scalars = objects.scalars(instruction[3]),
                                    .storage = storage_of(objects, instruction[2])});
  } else if (instruction.opcode() == spv::OpImageRead) {
    Scalars texel{add_access(objects, instruction[2], instruction[3], Access::load), kZero, kZero,
                  objects.ir().constant(1)};
    objects.define_result(instruction, std::move(texel));
  } else if (instruction.opcode() == spv::OpImageWrite) {
    add_access(objects, instruction[0], instruction[1], Access::exchange, objects.scalar(instruction[2]));
  } else if (const std::optional<Access> kind = atomic_of(instruction.opcode())) {
    const bool compares = kind == Access::compare_exchange;
    const Value value = objects.scalar(instruction[compares ? 6 : 5]);
    const Value expected = compares ? objects.scalar(instruction[7]) : kZero;
    objects.define_result(instruction, {add_access(objects, instruction[2], instruction[2], *kind, value, expected)});
  } else {
    return false;
  }
  return true;
}

}  // namespace fragplay::cpu
