#include "spirv/passes/to_compute.h"

#include <bit>
#include <set>
#include <utility>

#include "spirv/facts.h"
#include "spirv/passes/reachable.h"
#include "spirv/rewriter.h"

// The fragment shader's input and output become private variables, and a new entry point goes around the old one:
//
//   texel = GlobalInvocationID.xy + origin
//   if (texel's quad touches the area) {
//     FragCoord = (texel + 0.5, 0.5, 1); old_main()
//     if (texel is in the area && !discarded) imageStore(target, texel, colour)
//   }
//
// `discard` sets `discarded` and returns, and so does each caller in turn.
namespace fragplay::spirv {
namespace {

spv::ImageFormat storage_format(TexelFormat format) {
  return format == TexelFormat::rgba32f   ? spv::ImageFormatRgba32f
         : format == TexelFormat::rgba16f ? spv::ImageFormatRgba16f
                                          : spv::ImageFormatRgba8;
}

class ComputeRewriter : Rewriter {
 public:
  ComputeRewriter(const Spirv& module, TexelFormat target, const char* derivatives)
      : Rewriter(module), target_(target), derivatives_(derivatives) {}

  std::optional<Spirv> rewrite() {
    if (!find_interface()) return std::nullopt;
    for (const Instruction& in : old_.head()) copy_declaration(in);
    if (colour_type_ != vector_of(float_type(), 4)) return std::nullopt;

    const Id no = declare(spv::OpConstantFalse, bool_type(), {});
    discarded_ =
        declare(spv::OpVariable, pointer_to(spv::StorageClassPrivate, bool_type()), {spv::StorageClassPrivate, no});
    find_discarding_functions();
    if (!callers_can_return()) return std::nullopt;
    for (const Instruction& in : old_.code()) {
      if (in.op == spv::OpTerminateInvocation || in.op == spv::OpDemoteToHelperInvocation) return std::nullopt;
      copy_code(in);
    }
    for (const std::size_t at : phi_parents_) {
      if (const auto split = last_parts_.find(code_[at]); split != last_parts_.end()) code_[at] = split->second;
    }
    add_entry_point();
    declare_entry_point();
    return assemble();
  }

 private:
  // False if the module has more than FragCoord coming in and one colour going out.
  bool find_interface() {
    for (const Instruction& in : old_.head()) {
      if (in.op == spv::OpEntryPoint && std::exchange(old_main_, in[1])) return false;
      if (in.op == spv::OpDecorationGroup) return false;
      if (in.op != spv::OpVariable) continue;
      if (in.storage() == spv::StorageClassInput) {
        if (old_.decoration(in.result(), spv::DecorationBuiltIn) != spv::BuiltInFragCoord) return false;
        coord_ = in.result();
      }
      if (in.storage() == spv::StorageClassOutput && std::exchange(colour_, in.result())) return false;
    }
    colour_type_ = old_.pointee_of(colour_);
    return old_main_ && colour_;
  }

  void copy_declaration(const Instruction& in) {
    Words operands(in.operands.begin(), in.operands.end());
    const auto make_private = [](std::uint32_t& storage) {
      if (storage == spv::StorageClassInput || storage == spv::StorageClassOutput) storage = spv::StorageClassPrivate;
    };
    switch (in.op) {
      case spv::OpEntryPoint:
      case spv::OpExecutionMode: return;
      case spv::OpDecorate:
        if (in[0] == coord_ || in[0] == colour_) return;
        break;
      case spv::OpTypePointer: make_private(operands.at(1)); break;
      case spv::OpVariable: make_private(operands.at(2)); break;
      default: break;
    }
    add_to_head(in.op, operands);
  }

  void find_discarding_functions() {
    std::multimap<Id, Id> callers;
    Words found;
    Id function = 0;
    for (const Instruction& in : old_.code()) {
      if (in.op == spv::OpFunction) function = in.result();
      if (in.op == spv::OpFunctionCall) callers.emplace(in.callee(), function);
      if (in.op == spv::OpKill) found.push_back(function);
    }
    discarding_ = reachable_from(found, callers);
  }

  // SPIR-V lets no branch be added to a loop's header, nor a return to its continue construct: `for (;; f())`.
  [[nodiscard]] bool callers_can_return() const {
    std::map<Id, Id> header_of_continue;
    std::set<Id> continuing;  // the headers of the loops whose continue construct has begun and not branched back
    Id block = 0;
    bool block_may_discard = false;
    for (const Instruction& in : old_.code()) {
      if (in.op == spv::OpLabel) {
        block = in.result();
        block_may_discard = false;
        if (header_of_continue.contains(block)) continuing.insert(header_of_continue[block]);
      } else if (in.op == spv::OpFunctionCall && discarding_.contains(in.callee())) {
        block_may_discard = true;
        if (!continuing.empty()) return false;
      } else if (in.op == spv::OpLoopMerge) {
        header_of_continue[in.continue_block()] = block;
        if (block_may_discard) return false;
      } else {
        for (const Id target : in.successors()) continuing.erase(target);
      }
    }
    return true;
  }

  void copy_code(const Instruction& in) {
    if (in.op == spv::OpKill) {
      add_code(spv::OpStore, {discarded_, declare(spv::OpConstantTrue, bool_type(), {})});
      return add_return();
    }
    if (!derivatives_ && (in.op == spv::OpImageSampleImplicitLod || in.op == spv::OpImageSampleProjImplicitLod)) {
      return add_sample_at_level_0(in);
    }
    copy(in);
    if (in.op == spv::OpFunction) return_type_ = in.result_type();
    if (in.op == spv::OpLabel) block_ = in.result();
    if (in.op == spv::OpFunctionCall && discarding_.contains(in.callee())) add_return_if_discarded();
    for (std::size_t parent = 3; in.op == spv::OpPhi && parent < in.operands.size(); parent += 2) {
      phi_parents_.push_back(code_.size() - in.operands.size() + parent);
    }
  }

  void add_sample_at_level_0(const Instruction& in) {
    const std::uint32_t mask = in[4];
    Words operands{in[0],
                   in[1],
                   in[2],
                   in[3],
                   (mask & ~spv::ImageOperandsBiasMask) | spv::ImageOperandsLodMask,
                   float_constant(0)};
    for (std::size_t at = mask & spv::ImageOperandsBiasMask ? 6 : 5; at < in.operands.size(); ++at) {
      operands.push_back(in[at]);
    }
    const bool plain = in.op == spv::OpImageSampleImplicitLod;
    add_code(plain ? spv::OpImageSampleExplicitLod : spv::OpImageSampleProjExplicitLod, operands);
  }

  void add_return() {
    if (return_type_ == type(spv::OpTypeVoid, {})) return add_code(spv::OpReturn, {});
    add_code(spv::OpReturnValue, {zero(return_type_)});
  }

  // This splits the block, so phis that name it must name its last part instead.
  void add_return_if_discarded() {
    const Id rest = begin_if(compute(spv::OpLoad, bool_type(), {discarded_}));
    add_return();
    add_code(spv::OpLabel, {rest});
    last_parts_[block_] = rest;
  }

  void add_entry_point() {
    const Id nothing = type(spv::OpTypeVoid, {});
    const Id uint = uint_type();
    const Id uint2 = vector_of(uint, 2);
    const Id uint4 = vector_of(uint, 4);
    const Id float2 = vector_of(float_type(), 2);

    invocation_ = add_variable(spv::StorageClassInput, vector_of(uint, 3));
    add_to_head(spv::OpDecorate, {invocation_, spv::DecorationBuiltIn, spv::BuiltInGlobalInvocationId});
    const Id image_type = type(spv::OpTypeImage, {float_type(), spv::Dim2D, 0, 0, 0, 2, storage_format(target_)});
    const Id image = add_resource(spv::StorageClassUniformConstant, image_type, kTargetBinding);
    add_to_head(spv::OpDecorate, {image, spv::DecorationNonReadable});
    const Id block_type = new_id();
    add_to_head(spv::OpTypeStruct, {block_type, uint4});
    add_to_head(spv::OpDecorate, {block_type, spv::DecorationBlock});
    add_to_head(spv::OpMemberDecorate, {block_type, 0, spv::DecorationOffset, 0});
    const Id block = add_variable(spv::StorageClassPushConstant, block_type);

    new_main_ = compute(spv::OpFunction, nothing, {spv::FunctionControlMaskNone, type(spv::OpTypeFunction, {nothing})});
    add_code(spv::OpLabel, {new_id()});
    const Id area_pointer =
        compute(spv::OpAccessChain, pointer_to(spv::StorageClassPushConstant, uint4), {block, uint_constant(0)});
    const Id area = compute(spv::OpLoad, uint4, {area_pointer});
    const Id index = compute(spv::OpLoad, vector_of(uint, 3), {invocation_});
    const Id texel = compute(spv::OpIAdd, uint2,
                             {compute(spv::OpVectorShuffle, uint2, {index, index, 0, 1}),
                              compute(spv::OpVectorShuffle, uint2, {area, area, 0, 1})});
    const Id end = compute(spv::OpVectorShuffle, uint2, {area, area, 2, 3});
    const auto in_area = [&](Id point) {
      return compute(spv::OpAll, bool_type(), {compute(spv::OpULessThan, vector_of(bool_type(), 2), {point, end})});
    };
    const Id even = uint_constant(~1U);
    const Id quad = compute(spv::OpBitwiseAnd, uint2, {texel, constant(uint2, {even, even})});

    const Id after_shading = begin_if(in_area(quad));
    if (coord_) {
      const Id half = float_constant(0.5F);
      const Id centre =
          compute(spv::OpFAdd, float2, {compute(spv::OpConvertUToF, float2, {texel}), constant(float2, {half, half})});
      add_code(spv::OpStore,
               {coord_, compute(spv::OpCompositeConstruct, colour_type_, {centre, half, float_constant(1)})});
    }
    compute(spv::OpFunctionCall, nothing, {old_main_});
    const Id kept = compute(spv::OpLogicalNot, bool_type(), {compute(spv::OpLoad, bool_type(), {discarded_})});
    const Id after_writing = begin_if(compute(spv::OpLogicalAnd, bool_type(), {in_area(texel), kept}));
    add_code(spv::OpImageWrite, {compute(spv::OpLoad, image_type, {image}), texel, storable_colour()});
    for (const Id merge : {after_writing, after_shading}) {
      add_code(spv::OpBranch, {merge});
      add_code(spv::OpLabel, {merge});
    }
    add_code(spv::OpReturn, {});
    add_code(spv::OpFunctionEnd, {});
  }

  // Some drivers store a NaN in 8 bits as 255.
  Id storable_colour() {
    const Id colour = compute(spv::OpLoad, colour_type_, {colour_});
    if (target_ != TexelFormat::rgba8) return colour;
    const Id black = zero(colour_type_);
    const Id positive = compute(spv::OpFOrdGreaterThan, vector_of(bool_type(), 4), {colour, black});
    return compute(spv::OpSelect, colour_type_, {positive, colour, black});
  }

  void declare_entry_point() {
    const Words name = literal_string("main");
    add_to_head(spv::OpEntryPoint, {spv::ExecutionModelGLCompute, new_main_, name[0], name[1], invocation_});
    add_to_head(spv::OpExecutionMode, {new_main_, spv::ExecutionModeLocalSize, kGroupSide, kGroupSide, 1});
    if (!derivatives_) return;
    add_to_head(spv::OpCapability, {spv::CapabilityComputeDerivativeGroupQuadsNV});
    add_to_head(spv::OpExtension, literal_string(derivatives_));
    add_to_head(spv::OpExecutionMode, {new_main_, spv::ExecutionModeDerivativeGroupQuadsNV});
  }

  // Opens the block that runs if `condition` holds. Returns the label that the caller gives to what follows it.
  Id begin_if(Id condition) {
    const Id then = new_id();
    const Id merge = new_id();
    add_code(spv::OpSelectionMerge, {merge, spv::SelectionControlMaskNone});
    add_code(spv::OpBranchConditional, {condition, then, merge});
    add_code(spv::OpLabel, {then});
    return merge;
  }

  Id float_constant(float value) { return constant(float_type(), {std::bit_cast<Id>(value)}); }

  TexelFormat target_;
  const char* derivatives_;

  Id old_main_ = 0, new_main_ = 0;
  Id coord_ = 0, colour_ = 0, colour_type_ = 0, discarded_ = 0, invocation_ = 0;
  std::set<Id> discarding_;

  Id return_type_ = 0, block_ = 0;  // of the function and the block being copied
  std::map<Id, Id> last_parts_;
  std::vector<std::size_t> phi_parents_;  // places in code_
};

}  // namespace

std::optional<Spirv> to_compute(const Spirv& fragment, TexelFormat target, const char* derivatives) {
  // A discarded pixel goes on for its neighbours' derivatives only in a fragment shader, by demotion.
  const Facts facts = facts_of(fragment);
  if (facts.has_storage) return std::nullopt;  // The pixels that only complete a quad would write too.
  if (derivatives ? facts.discards : facts.takes_derivatives) return std::nullopt;
  return ComputeRewriter(fragment, target, derivatives).rewrite();
}

}  // namespace fragplay::spirv
