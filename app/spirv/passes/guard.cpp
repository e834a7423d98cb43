#include "spirv/passes/guard.h"

#include <bit>
#include <utility>

#include "spirv/rewriter.h"

namespace fragplay::spirv {
namespace {

// Each replacement ends in an instruction with the old one's result, and adds no branch.
class GuardRewriter : Rewriter {
 public:
  GuardRewriter(const Spirv& module, Guards guards) : Rewriter(module), guards_(guards) {}

  Spirv rewrite() {
    copy_head();
    for (const Instruction& in : old_.code()) {
      if (!replace(in)) copy(in);
    }
    return assemble();
  }

 private:
  [[nodiscard]] bool is_nonzero_constant(Id id) const {
    const auto is_nonzero = [this](Id part) { return old_.number(part).value_or(0) << 1 != 0; };
    const Instruction& defined = old_.definition(id);
    return defined.op == spv::OpConstantComposite ? std::ranges::all_of(defined.arguments(), is_nonzero)
                                                  : is_nonzero(id);
  }

  bool replace(const Instruction& in) {
    if (in.op == spv::OpSRem || in.op == spv::OpSMod) {
      add_remainder(in);
    } else if (in.is_glsl(GLSLstd450Step)) {
      add_step(in);
    } else if (guards_.fetches && in.op == spv::OpImageFetch) {
      add_fetch(in);
    } else if (guards_.divisions && in.op == spv::OpFDiv && !is_nonzero_constant(in.argument(1))) {
      add_result(in, divide(in.result_type(), in.argument(0), in.argument(1)));
    } else if (guards_.divisions && in.is_glsl(GLSLstd450SmoothStep)) {
      add_smoothstep(in);
    } else {
      return false;
    }
    return true;
  }

  void add_result(const Instruction& old, Id value) {
    add_code(spv::OpCopyObject, {old.result_type(), old.result(), value});
  }

  void add_remainder(const Instruction& in) {
    const Id type = in.result_type(), dividend = in.argument(0), divisor = in.argument(1);
    const Id whole = compute(spv::OpIMul, type, {compute(spv::OpSDiv, type, {dividend, divisor}), divisor});
    if (in.op == spv::OpSRem) return add_code(spv::OpISub, {type, in.result(), dividend, whole});
    // OpSMod has the sign of the divisor.
    const Id rest = compute(spv::OpISub, type, {dividend, whole});
    const Id truths = like(type, bool_type());
    const Id signs_differ =
        compute(spv::OpSLessThan, truths, {compute(spv::OpBitwiseXor, type, {rest, divisor}), zero(type)});
    const Id wraps =
        compute(spv::OpLogicalAnd, truths, {signs_differ, compute(spv::OpINotEqual, truths, {rest, zero(type)})});
    add_code(spv::OpSelect, {type, in.result(), wraps, compute(spv::OpIAdd, type, {rest, divisor}), rest});
  }

  Id divide(Id type, Id dividend, Id divisor) {
    constexpr std::uint32_t kInfinityBits = 0x7f800000;
    const Id words = like(type, uint_type());
    // A zero with these bits set is the infinity of its sign.
    const Id infinity = compute(spv::OpBitwiseOr, words,
                                {compute(spv::OpBitcast, words, {divisor}), splat(type, uint_type(), kInfinityBits)});
    return compute(spv::OpSelect, type,
                   {compute(spv::OpFOrdEqual, like(type, bool_type()), {divisor, zero(type)}),
                    compute(spv::OpFMul, type, {dividend, compute(spv::OpBitcast, type, {infinity})}),
                    compute(spv::OpFDiv, type, {dividend, divisor})});
  }

  // Of a NaN it is 0, as in a browser.
  void add_step(const Instruction& in) {
    const Id type = in.result_type();
    const Id reached = compute(spv::OpFOrdLessThanEqual, like(type, bool_type()), {in.argument(2), in.argument(3)});
    add_code(spv::OpSelect,
             {type, in.result(), reached, splat(type, float_type(), std::bit_cast<std::uint32_t>(1.0F)), zero(type)});
  }

  // With equal edges it is a step, by way of an infinity.
  void add_smoothstep(const Instruction& in) {
    const Id type = in.result_type(), low = in.argument(2), high = in.argument(3), x = in.argument(4);
    const Id truths = like(type, bool_type());
    const Id one = splat(type, float_type(), std::bit_cast<std::uint32_t>(1.0F));
    const Id step = compute(spv::OpSelect, type, {compute(spv::OpFOrdGreaterThan, truths, {x, low}), one, zero(type)});
    const Id no_width = compute(spv::OpFOrdEqual, truths, {compute(spv::OpFSub, type, {high, low}), zero(type)});
    add_code(spv::OpSelect,
             {type, in.result(), no_width, step, compute_glsl(GLSLstd450SmoothStep, type, {low, high, x})});
  }

  // The image operands of a fetch are its level, and a constant offset.
  void add_fetch(const Instruction& in) {
    if (!std::exchange(queries_images_, true)) add_to_head(spv::OpCapability, {spv::CapabilityImageQuery});
    const Id image = in.argument(0), mask = in.argument(2);
    const bool has_level = (mask & spv::ImageOperandsLodMask) != 0;
    const std::uint32_t axes = old_.definition(old_.type_of(image)).dimension() == spv::Dim3D ? 3 : 2;
    const Id words = vector_of(uint_type(), axes);

    // As unsigned numbers, those below zero are too large as well.
    const Id wanted_level = has_level ? as_words(in.argument(3)) : zero(uint_type());
    const Id level_exists =
        compute(spv::OpULessThan, bool_type(), {wanted_level, compute(spv::OpImageQueryLevels, uint_type(), {image})});
    const Id level = compute(spv::OpSelect, uint_type(), {level_exists, wanted_level, zero(uint_type())});
    // A coordinate may have more components than its image has axes.
    const Id all = as_words(in.argument(1));
    Id texel = axes == 2 ? compute(spv::OpVectorShuffle, words, {all, all, 0, 1})
                         : compute(spv::OpVectorShuffle, words, {all, all, 0, 1, 2});
    if (mask & spv::ImageOperandsConstOffsetMask) {
      texel = compute(spv::OpIAdd, words, {texel, in.argument(has_level ? 4 : 3)});
    }
    const Id within = compute(spv::OpULessThan, vector_of(bool_type(), axes),
                              {texel, compute(spv::OpImageQuerySizeLod, words, {image, level})});
    const Id inside =
        compute(spv::OpLogicalAnd, bool_type(), {level_exists, compute(spv::OpAll, bool_type(), {within})});
    const Id fetched = compute(spv::OpImageFetch, in.result_type(),
                               {image, vector_or_zero(words, axes, inside, texel), spv::ImageOperandsLodMask, level});
    add_result(in, vector_or_zero(in.result_type(), 4, inside, fetched));
  }

  Id as_words(Id value) {
    const Id words = like(old_.type_of(value), uint_type());
    return old_.type_of(value) == words ? value : compute(spv::OpBitcast, words, {value});
  }

  Id vector_or_zero(Id type, std::uint32_t components, Id condition, Id vector) {
    Words conditions{vector_of(bool_type(), components), new_id()};
    conditions.resize(2 + components, condition);
    add_code(spv::OpCompositeConstruct, conditions);
    return compute(spv::OpSelect, type, {conditions[1], vector, zero(type)});
  }

  // The type that has as many of `element` as the old module's `type` has components, and a constant of it.
  Id like(Id type, Id element) {
    return old_.part_count(type) > 0 ? vector_of(element, old_.part_count(type)) : element;
  }
  Id splat(Id type, Id element, std::uint32_t bits) {
    const Id scalar = constant(element, {bits});
    return old_.part_count(type) > 0 ? constant(like(type, element), Words(old_.part_count(type), scalar)) : scalar;
  }

  Guards guards_;
  bool queries_images_ = false;
};

}  // namespace

Spirv guard(const Spirv& module, Guards guards) { return GuardRewriter(module, guards).rewrite(); }

}  // namespace fragplay::spirv
