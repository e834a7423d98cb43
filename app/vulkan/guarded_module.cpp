#include "vulkan/guarded_module.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <bit>
#include <set>
#include <unordered_map>

#include "vulkan/module_builder.h"

namespace fragplay::vulkan {
namespace {

// Each replacement ends in an instruction with the old one's result, and adds no branch.
class GuardRewriter : ModuleBuilder {
 public:
  GuardRewriter(const Spirv& module, Guards guards) : ModuleBuilder(module), guards_(guards) {}

  Spirv rewrite() {
    for (const SpirvInstruction& in : old_head()) {
      note_declaration(in);
      add_to_head(in.op, in.operands);
    }
    for (const SpirvInstruction& in : old_code()) {
      note_type_of_result(in);
      if (!replace(in)) add_code(in.op, in.operands);
    }
    return assemble();
  }

 private:
  void note_declaration(const SpirvInstruction& in) {
    note_type_of_result(in);
    if (in.op == spv::OpCapability && in[0] == spv::CapabilityImageQuery) queries_images_ = true;
    if (in.op == spv::OpTypeVector) lanes_[in[0]] = in[2];
    if (in.op == spv::OpTypeImage) image_axes_[in[0]] = in[2] == spv::Dim3D ? 3 : 2;
    const auto is_nonzero = [&](Id part) { return nonzero_.contains(part); };
    if ((in.op == spv::OpConstant && in[2] << 1 != 0) ||
        (in.op == spv::OpConstantComposite && std::ranges::all_of(in.operands.subspan(2), is_nonzero))) {
      nonzero_.insert(in[1]);
    }
  }

  void note_type_of_result(const SpirvInstruction& in) {
    bool has_result = false, has_type = false;
    if (guards_.fetches) spv::HasResultAndType(in.op, &has_result, &has_type);
    if (has_type) type_of_[in[1]] = in[0];
  }

  bool replace(const SpirvInstruction& in) {
    if (in.op == spv::OpSRem || in.op == spv::OpSMod) {
      add_remainder(in);
    } else if (guards_.fetches && in.op == spv::OpImageFetch) {
      add_fetch(in);
    } else if (guards_.divisions && in.op == spv::OpFDiv && !nonzero_.contains(in[3])) {
      add_code(spv::OpCopyObject, {in[0], in[1], divide(in[0], in[2], in[3])});
    } else if (guards_.divisions && in.op == spv::OpExtInst && in[3] == GLSLstd450SmoothStep &&
               (in[4] == in[5] || !nonzero_.contains(in[4]) || !nonzero_.contains(in[5]))) {
      add_smoothstep(in);
    } else {
      return false;
    }
    return true;
  }

  void add_remainder(const SpirvInstruction& in) {
    const Id type = in[0], dividend = in[2], divisor = in[3];
    const Id whole = compute(spv::OpIMul, type, {compute(spv::OpSDiv, type, {dividend, divisor}), divisor});
    if (in.op == spv::OpSRem) return add_code(spv::OpISub, {type, in[1], dividend, whole});
    // OpSMod has the sign of the divisor.
    const Id rest = compute(spv::OpISub, type, {dividend, whole});
    const Id truths = like(type, bool_type());
    const Id signs_differ =
        compute(spv::OpSLessThan, truths, {compute(spv::OpBitwiseXor, type, {rest, divisor}), zero(type)});
    const Id wraps =
        compute(spv::OpLogicalAnd, truths, {signs_differ, compute(spv::OpINotEqual, truths, {rest, zero(type)})});
    add_code(spv::OpSelect, {type, in[1], wraps, compute(spv::OpIAdd, type, {rest, divisor}), rest});
  }

  Id divide(Id type, Id dividend, Id divisor) {
    constexpr std::uint32_t kInfinityBits = 0x7f800000;
    const Id words = like(type, uint_type());
    // A zero with these bits set is the infinity of its sign.
    const Id infinity = compute(spv::OpBitwiseOr, words,
                                {compute(spv::OpBitcast, words, {divisor}), splat(words, uint_type(), kInfinityBits)});
    return compute(spv::OpSelect, type,
                   {compute(spv::OpFOrdEqual, like(type, bool_type()), {divisor, zero(type)}),
                    compute(spv::OpFMul, type, {dividend, compute(spv::OpBitcast, type, {infinity})}),
                    compute(spv::OpFDiv, type, {dividend, divisor})});
  }

  // With equal edges it is a step, by way of an infinity.
  void add_smoothstep(const SpirvInstruction& in) {
    const Id type = in[0], low = in[4], high = in[5], x = in[6];
    const Id truths = like(type, bool_type());
    const Id one = splat(type, float_type(), std::bit_cast<std::uint32_t>(1.0F));
    const Id step = compute(spv::OpSelect, type, {compute(spv::OpFOrdGreaterThan, truths, {x, low}), one, zero(type)});
    const Id no_width = compute(spv::OpFOrdEqual, truths, {compute(spv::OpFSub, type, {high, low}), zero(type)});
    add_code(spv::OpSelect, {type, in[1], no_width, step, compute(spv::OpExtInst, type, {in[2], in[3], low, high, x})});
  }

  // The image operands of a fetch are its level, and a constant offset.
  void add_fetch(const SpirvInstruction& in) {
    if (!std::exchange(queries_images_, true)) add_to_head(spv::OpCapability, {spv::CapabilityImageQuery});
    const Id image = in[2], mask = in[4];
    const bool has_level = (mask & spv::ImageOperandsLodMask) != 0;
    const Id words = vector_of(uint_type(), image_axes_[type_of_[image]]);

    // As unsigned numbers, those below zero are too large as well.
    const Id wanted_level = has_level ? as_words(uint_type(), in[5]) : zero(uint_type());
    const Id level_exists =
        compute(spv::OpULessThan, bool_type(), {wanted_level, compute(spv::OpImageQueryLevels, uint_type(), {image})});
    const Id level = value_or_zero(uint_type(), level_exists, wanted_level);
    Id texel = leading_words(words, in[3]);
    if (mask & spv::ImageOperandsConstOffsetMask) texel = compute(spv::OpIAdd, words, {texel, in[has_level ? 6 : 5]});
    const Id within = compute(spv::OpULessThan, like(words, bool_type()),
                              {texel, compute(spv::OpImageQuerySizeLod, words, {image, level})});
    const Id inside =
        compute(spv::OpLogicalAnd, bool_type(), {level_exists, compute(spv::OpAll, bool_type(), {within})});
    const Id fetched = compute(spv::OpImageFetch, in[0],
                               {image, value_or_zero(words, inside, texel), spv::ImageOperandsLodMask, level});
    add_code(spv::OpCopyObject, {in[0], in[1], value_or_zero(in[0], inside, fetched)});
  }

  Id as_words(Id words, Id value) { return type_of_[value] == words ? value : compute(spv::OpBitcast, words, {value}); }

  // A coordinate may have more components than its image has axes.
  Id leading_words(Id words, Id vector) {
    const Id all = as_words(like(type_of_[vector], uint_type()), vector);
    return lanes_[words] == 2 ? compute(spv::OpVectorShuffle, words, {all, all, 0, 1})
                              : compute(spv::OpVectorShuffle, words, {all, all, 0, 1, 2});
  }

  // `condition` is one truth, and `value` may be a vector.
  Id value_or_zero(Id type, Id condition, Id value) {
    if (const auto lanes = lanes_.find(type); lanes != lanes_.end()) {
      Words operands(2 + lanes->second, condition);
      operands[0] = like(type, bool_type());
      condition = operands[1] = new_id();
      add_code(spv::OpCompositeConstruct, operands);
    }
    return compute(spv::OpSelect, type, {condition, value, zero(type)});
  }

  Id vector_of(Id element, std::uint32_t count) {
    const Id vector = ModuleBuilder::vector_of(element, count);
    lanes_[vector] = count;
    return vector;
  }

  // The type that has as many of `element` as `type` has components.
  Id like(Id type, Id element) { return lanes_.contains(type) ? vector_of(element, lanes_[type]) : element; }

  Id zero(Id type) {
    Id& constant = constants_[{type, 0}];
    if (!constant) constant = declare(spv::OpConstantNull, type, {});
    return constant;
  }

  Id splat(Id type, Id element, std::uint32_t bits) {
    Id& constant = constants_[{type, bits}];
    if (constant) return constant;
    constant = declare(spv::OpConstant, element, {bits});
    if (type == element) return constant;
    Words operands(2 + lanes_[type], constant);
    operands[0] = type;
    constant = operands[1] = new_id();
    add_to_head(spv::OpConstantComposite, operands);
    return constant;
  }

  Guards guards_;
  bool queries_images_ = false;
  std::unordered_map<Id, Id> type_of_;  // only where fetches are guarded
  std::map<Id, std::uint32_t> lanes_, image_axes_;
  std::set<Id> nonzero_;  // constants
  std::map<std::pair<Id, std::uint32_t>, Id> constants_;
};

}  // namespace

Spirv guard_module(const Spirv& module, Guards guards) { return GuardRewriter(module, guards).rewrite(); }

}  // namespace fragplay::vulkan
