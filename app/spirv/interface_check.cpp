#include "spirv/interface_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <unordered_map>

#include "base/error.h"
#include "spirv/index.h"

namespace fragplay::spirv {
namespace {

[[noreturn]] void refuse_need(const std::string& what) {
  throw Error("", fmt::format("the shader needs {}, which fragplay does not have", what),
              "keep to what a fragment shader can do in WebGL 2");
}

void check_capability(std::uint32_t capability) {
  switch (capability) {
    case spv::CapabilityMatrix:
    case spv::CapabilityShader:
    case spv::CapabilityImageQuery:
    case spv::CapabilityDerivativeControl: return;
    case spv::CapabilityFloat64:
    case spv::CapabilityInt64:
      throw Error("", "the shader uses 64-bit numbers, which fragplay does not have", "use float and int");
    default: refuse_need(fmt::format("SPIR-V capability {}", capability));
  }
}

// These need no capability of their own.
void check_opcode(spv::Op op) {
  switch (op) {
    case spv::OpAtomicLoad:
    case spv::OpAtomicStore:
    case spv::OpAtomicCompareExchangeWeak:
    case spv::OpAtomicIIncrement:
    case spv::OpAtomicIDecrement:
    case spv::OpAtomicISub:
    case spv::OpAtomicSMin:
    case spv::OpAtomicSMax: refuse_need("atomics other than GLSL's on a uint");
    case spv::OpImageSampleDrefImplicitLod:
    case spv::OpImageSampleDrefExplicitLod:
    case spv::OpImageSampleProjDrefImplicitLod:
    case spv::OpImageSampleProjDrefExplicitLod:
    case spv::OpImageDrefGather: refuse_need("depth textures");
    default: break;
  }
}

// The id of an instruction's constant texel offset, or zero.
std::uint32_t texel_offset_of(const Instruction& instruction) {
  const bool gathers = instruction.op == spv::OpImageGather;
  if (!gathers && (instruction.op < spv::OpImageSampleImplicitLod || instruction.op > spv::OpImageFetch)) return 0;
  const std::size_t mask_at = gathers ? 5 : 4;
  const std::uint32_t mask = instruction[mask_at];
  if ((mask & spv::ImageOperandsConstOffsetMask) == 0) return 0;
  const int earlier = std::popcount(mask & (spv::ImageOperandsConstOffsetMask - 1U));
  return instruction[mask_at + 1 + earlier + ((mask & spv::ImageOperandsGradMask) != 0 ? 1 : 0)];
}

class InterfaceCheck {
 public:
  explicit InterfaceCheck(const Spirv& module) : index_(module) {
    for (const Instruction& instruction : index_.instructions()) {
      read_declaration(instruction);
      check_uniforms_stay_unwritten(instruction);
      check_texel_offset(instruction);
      check_atomic(instruction);
    }
    if (entry_points_ != 1) refuse_module("must have one entry point");
  }

  std::map<int, std::string_view> samplers;  // the GLSL type, by channel

 private:
  void read_declaration(const Instruction& instruction) {
    const spv::Op opcode = instruction.op;
    if (opcode == spv::OpEntryPoint) {
      ++entry_points_;
      if (instruction[0] != spv::ExecutionModelFragment || instruction.text_from(2) != "main") {
        refuse_module("must be a fragment shader whose entry point is \"main\"");
      }
    } else if (opcode == spv::OpExtension) {
      refuse_module(fmt::format("needs the extension {}", instruction.text_from(0)));
    } else if (opcode == spv::OpDecorationGroup) {
      refuse_module("has a decoration group");
    } else if (opcode == spv::OpDecorate) {
      check_agrees(index_.decoration(instruction[0], instruction[1]), instruction[2]);
    } else if (opcode == spv::OpMemberDecorate && instruction[2] == spv::DecorationOffset) {
      check_agrees(index_.decoration(instruction[0], spv::DecorationOffset, instruction[1]), instruction[3]);
    } else if (instruction.is_type()) {
      extents_[instruction.result()] = extent(instruction.result());
    } else if (opcode == spv::OpVariable && instruction.storage() != spv::StorageClassFunction) {
      check_variable(instruction.result(), instruction.storage(), index_.pointee_of(instruction.result()));
    }
  }

  // Of two values, a driver might take the one that was not checked.
  static void check_agrees(std::optional<std::uint32_t> first, std::uint32_t value) {
    if (first != value) refuse_module("has decorations that disagree");
  }

  // The validator looks only at OpStore.
  void check_uniforms_stay_unwritten(const Instruction& instruction) const {
    const bool splits_number = instruction.is_glsl(GLSLstd450Modf) || instruction.is_glsl(GLSLstd450Frexp);
    if (!splits_number && instruction.op != spv::OpCopyMemory) return;
    const Instruction& type = index_.definition(index_.type_of(instruction.argument(splits_number ? 3 : 0)));
    if (type.op == spv::OpTypePointer && type.storage() == spv::StorageClassUniform) {
      refuse_module("writes to the uniforms");
    }
  }

  void check_atomic(const Instruction& instruction) const {
    if (instruction.op < spv::OpAtomicLoad || instruction.op > spv::OpAtomicXor) return;
    if (index_.definition(instruction[2]).op != spv::OpImageTexelPointer)
      refuse_need("atomics outside a storage image");
  }

  // The range is the least that a device may have.
  void check_texel_offset(const Instruction& instruction) const {
    constexpr std::int32_t kLeast = -8, kMost = 7;
    const std::uint32_t id = texel_offset_of(instruction);
    if (id == 0) return;
    const Instruction& offset = index_.definition(id);
    const auto fits = [this](Id part) {
      const auto value = static_cast<std::int32_t>(index_.number(part).value_or(kMost + 1));
      return index_.definition(part).op == spv::OpConstantNull || (value >= kLeast && value <= kMost);
    };
    const bool is_vector = offset.op == spv::OpConstantComposite && !offset.arguments().empty();
    if (is_vector ? !std::ranges::all_of(offset.arguments(), fits) : !fits(id)) {
      refuse_module(fmt::format("has a texel offset that is not a constant from {} to {}", kLeast, kMost));
    }
  }

  // How far into a uniform block a value of this type reaches. Types that the block does not have reach too far.
  double extent(Id type) {
    constexpr double kTooFar = 1e9;
    const Instruction& defined = index_.definition(type);
    double reach = 0;
    switch (defined.op) {
      case spv::OpTypeInt:
      case spv::OpTypeFloat: return 4;
      case spv::OpTypeVector: return 4. * index_.part_count(type);
      case spv::OpTypeArray:
        if (!index_.number(defined.argument(1))) return kTooFar;
        reach = (index_.part_count(type) - 1.) * index_.decoration(type, spv::DecorationArrayStride).value_or(0);
        return std::min(kTooFar, reach + extents_[index_.part_type(type)]);
      case spv::OpTypeStruct:
        for (std::uint32_t member = 0; member < index_.part_count(type); ++member) {
          const std::uint32_t offset = index_.decoration(type, spv::DecorationOffset, member).value_or(0);
          reach = std::max(reach, offset + extents_[index_.part_type(type, member)]);
        }
        return reach;
      default: return kTooFar;
    }
  }

  void check_variable(Id id, std::uint32_t storage, Id type) {
    const auto binding = index_.decoration(id, spv::DecorationBinding);
    if (index_.decoration(id, spv::DecorationDescriptorSet).value_or(0) != 0) {
      refuse_module("uses a descriptor set other than 0");
    }
    switch (storage) {
      case spv::StorageClassPrivate: return;
      case spv::StorageClassInput:
        if (index_.decoration(id, spv::DecorationBuiltIn) == spv::BuiltInFragCoord) return;
        refuse_module("has an input other than FragCoord");
      case spv::StorageClassOutput:
        if (index_.decoration(id, spv::DecorationLocation) == 0U && !index_.decoration(id, spv::DecorationIndex) &&
            index_.definition(type).op == spv::OpTypeVector && index_.part_count(type) == 4 &&
            is_float(index_.part_type(type))) {
          return;
        }
        refuse_module("has an output other than a vec4 at location 0");
      case spv::StorageClassUniform:
        if (binding == std::uint32_t{kUniformBinding} && index_.decoration(type, spv::DecorationBlock) &&
            !index_.decoration(type, spv::DecorationBufferBlock) && extents_[type] <= sizeof(Uniforms)) {
          return;
        }
        refuse_module("has a block other than the uniforms of binding 0");
      case spv::StorageClassUniformConstant:
        if (is_storage_binding(binding.value_or(0))) return check_storage_image(type);
        return check_sampler(binding.value_or(kUniformBinding), type);
      default: refuse_module("has push constants or storage, which fragplay does not supply");
    }
  }

  void check_storage_image(Id type) const {
    const Instruction& image = index_.definition(type);
    const bool fits = image.op == spv::OpTypeImage && image.dimension() == spv::Dim2D && image[3] != 1 &&
                      image[4] == 0 && image[5] == 0 && image[6] == 2 && image[7] == spv::ImageFormatR32ui &&
                      !is_float(image[1]);
    if (!fits) refuse_module("has a storage image that is not a uimage2D of r32ui");
  }

  void check_sampler(std::uint32_t binding, Id type) {
    const std::uint32_t channel = binding - kFirstChannelBinding;
    if (channel < kMaxChannels && index_.definition(type).op == spv::OpTypeSampledImage) {
      const Instruction& image = index_.definition(index_.part_type(type));
      const std::string_view name = image.dimension() == spv::Dim2D     ? "sampler2D"
                                    : image.dimension() == spv::Dim3D   ? "sampler3D"
                                    : image.dimension() == spv::DimCube ? "samplerCube"
                                                                        : "";
      const bool plain = image[3] != 1 && image[4] == 0 && image[5] == 0;  // not depth, layered or multisampled
      const auto other = samplers.find(static_cast<int>(channel));
      if (!name.empty() && plain && is_float(image[1]) && (other == samplers.end() || other->second == name)) {
        samplers.emplace(channel, name);
        return;
      }
    }
    refuse_module(fmt::format("has something at binding {} that is not a channel's sampler", binding));
  }

  [[nodiscard]] bool is_float(Id type) const { return index_.definition(type).op == spv::OpTypeFloat; }

  Index index_;
  int entry_points_ = 0;
  std::unordered_map<Id, double> extents_;
};

}  // namespace

void refuse_module(const std::string& cause) { throw Error("", "the module " + cause, kModuleRemedy); }

void check_instructions(const Spirv& module) {
  for (const Instruction& instruction : instructions_of(module)) {
    check_opcode(instruction.op);
    if (instruction.op == spv::OpCapability) check_capability(instruction[0]);
    if (instruction.op == spv::OpExtInstImport && instruction.text_from(1) != "GLSL.std.450") {
      refuse_need(fmt::format("the instructions of {}", instruction.text_from(1)));
    }
  }
}

std::map<int, std::string_view> check_interface(const Spirv& module) { return InterfaceCheck(module).samplers; }

}  // namespace fragplay::spirv
