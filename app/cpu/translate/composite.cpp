// Constants, and the instructions that move scalars about or combine those of vectors and matrices.
#include <algorithm>

#include "cpu/ir/limits.h"
#include "cpu/translate/instructions.h"

namespace fragplay::cpu {
namespace {

// Where the part of a composite that `indices` name starts.
std::size_t offset_of_part(const Module& module, Id type_id, std::span<const std::uint32_t> indices) {
  std::size_t offset = 0;
  for (const std::uint32_t index : indices) {
    const Type& type = module.type(type_id);
    if (index >= std::max<std::size_t>(type.count, type.members.size())) refuse_malformed("an index is out of range");
    type_id = type.kind == Type::Kind::structure ? type.members[index] : type.element;
    offset +=
        type.kind == Type::Kind::structure ? type.member_slots[index] : std::size_t{index} * module.type(type_id).slots;
  }
  return offset;
}

Scalars slice(const Scalars& scalars, std::size_t first, std::size_t count, std::size_t stride = 1) {
  Scalars part(count);
  for (std::size_t index = 0; index < count; ++index) part[index] = scalar_at(scalars, first + index * stride);
  return part;
}

Scalars concatenate(Objects& objects, std::span<const Id> parts) {
  Scalars whole;
  for (const Id part : parts) {
    const Scalars& scalars = objects.scalars(part);
    whole.insert(whole.end(), scalars.begin(), scalars.end());
    check_inlined_size(whole.size());
  }
  return whole;
}

Scalars insert_part(Objects& objects, const CheckedInstruction& instruction) {
  const Scalars& part = objects.scalars(instruction[2]);
  Scalars whole = objects.scalars(instruction[3]);
  const std::size_t offset = offset_of_part(objects.module(), instruction[0], instruction.from(4));
  if (offset + part.size() > whole.size()) refuse_malformed("OpCompositeInsert has the wrong type");
  std::ranges::copy(part, whole.begin() + static_cast<std::ptrdiff_t>(offset));
  return whole;
}

Scalars shuffle(Objects& objects, const CheckedInstruction& instruction) {
  constexpr std::uint32_t kUndefined = ~0U;
  const Scalars both = concatenate(objects, std::array{instruction[2], instruction[3]});
  Scalars result;
  for (const std::uint32_t index : instruction.from(4))
    result.push_back(index == kUndefined ? kZero : scalar_at(both, index));
  return result;
}

Value extract_dynamic(Builder& ir, const Scalars& vector, Word index) {
  Word chosen(ir, scalar_at(vector, 0));
  for (std::uint32_t at = 1; at < vector.size(); ++at) chosen = index.equals(at).choose(Word(ir, vector[at]), chosen);
  return chosen.value();
}

Scalars insert_dynamic(Builder& ir, Scalars vector, Word part, Word index) {
  for (std::uint32_t at = 0; at < vector.size(); ++at) {
    vector[at] = index.equals(at).choose(part, Word(ir, vector[at])).value();
  }
  return vector;
}

// A vector on the left is one row, and on the right one column.
Scalars multiply_matrices(Builder& ir, const Scalars& left, const Scalars& right, std::size_t shared) {
  constexpr std::size_t kLargestMatrix = 16;
  if (shared == 0 || left.size() > kLargestMatrix || right.size() > kLargestMatrix) {
    refuse_malformed("a matrix product has the wrong type");
  }
  const std::size_t rows = left.size() / shared;
  Scalars product;
  for (std::size_t column = 0; column < right.size() / shared; ++column) {
    for (std::size_t row = 0; row < rows; ++row) {
      product.push_back(dot(ir, slice(left, row, shared, rows), slice(right, column * shared, shared)).value());
    }
  }
  return product;
}

Scalars transpose(const Scalars& matrix, std::size_t columns) {
  if (columns == 0) refuse_malformed("OpTranspose has the wrong type");
  const std::size_t rows = matrix.size() / columns;
  Scalars result;
  for (std::size_t row = 0; row < rows; ++row) {
    for (const Value value : slice(matrix, row, columns, rows)) result.push_back(value);
  }
  return result;
}

Value reduce(Builder& ir, Op op, const Scalars& scalars) {
  Value result = scalar_at(scalars, 0);
  for (std::size_t index = 1; index < scalars.size(); ++index) result = ir.op(op, result, scalars[index]);
  return result;
}

std::optional<Scalars> compose(Objects& objects, const CheckedInstruction& instruction) {
  Builder& ir = objects.ir();
  const auto operand = [&](std::size_t index) -> const Scalars& { return objects.scalars(instruction[2 + index]); };
  const auto word = [&](std::size_t index) { return Word(ir, scalar_at(operand(index), 0)); };
  const auto columns = [&] { return objects.type_of(instruction[2]).count; };
  switch (instruction.opcode()) {
    case spv::OpConstantTrue:
    case spv::OpSpecConstantTrue: return Scalars{kTrue};
    case spv::OpConstantFalse:
    case spv::OpSpecConstantFalse:
    case spv::OpConstantNull:
    case spv::OpUndef: return Scalars(objects.slots_of(instruction[0]), kZero);
    case spv::OpConstant:
    case spv::OpSpecConstant: return Scalars{ir.constant(instruction[2])};
    case spv::OpConstantComposite:
    case spv::OpSpecConstantComposite:
    case spv::OpCompositeConstruct: return concatenate(objects, instruction.from(2));
    case spv::OpCompositeExtract:
      return slice(operand(0), offset_of_part(objects.module(), objects.get(instruction[2]).type, instruction.from(3)),
                   objects.slots_of(instruction[0]));
    case spv::OpCompositeInsert: return insert_part(objects, instruction);
    case spv::OpCopyLogical: return operand(0);
    case spv::OpVectorShuffle: return shuffle(objects, instruction);
    case spv::OpVectorExtractDynamic: return Scalars{extract_dynamic(ir, operand(0), word(1))};
    case spv::OpVectorInsertDynamic: return insert_dynamic(ir, operand(0), word(1), word(2));
    case spv::OpTranspose: return transpose(operand(0), columns());
    case spv::OpDot: return Scalars{dot(ir, operand(0), operand(1)).value()};
    case spv::OpVectorTimesMatrix:
    case spv::OpMatrixTimesVector:
    case spv::OpMatrixTimesMatrix: return multiply_matrices(ir, operand(0), operand(1), columns());
    case spv::OpOuterProduct: return multiply_matrices(ir, operand(0), operand(1), 1);
    case spv::OpAny: return Scalars{reduce(ir, Op::bit_or, operand(0))};
    case spv::OpAll: return Scalars{reduce(ir, Op::bit_and, operand(0))};
    default: return std::nullopt;
  }
}

}  // namespace

Real dot(Builder& builder, const Scalars& a, const Scalars& b) {
  Real sum(builder, kZero);
  for (std::size_t index = 0; index < a.size(); ++index) {
    sum = sum + Real(builder, a[index]) * Real(builder, scalar_at(b, index));
  }
  return sum;
}

bool translate_composite(Objects& objects, const CheckedInstruction& instruction) {
  if (instruction.opcode() == spv::OpCopyObject) {
    objects.define(instruction[1], objects.get(instruction[2]));
    return true;
  }
  std::optional<Scalars> result = compose(objects, instruction);
  if (result) objects.define_result(instruction, std::move(*result));
  return result.has_value();
}

}  // namespace fragplay::cpu
