#include "compiler/interface_check.h"

#include <fmt/format.h>
#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "base/error.h"
#include "demo/spirv_instructions.h"

namespace fragplay::compiler {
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
  if (op >= spv::OpAtomicLoad && op <= spv::OpAtomicXor) refuse_need("atomics");
  switch (op) {
    case spv::OpImageTexelPointer:
    case spv::OpImageRead:
    case spv::OpImageWrite: refuse_need("storage images");
    case spv::OpImageSampleDrefImplicitLod:
    case spv::OpImageSampleDrefExplicitLod:
    case spv::OpImageSampleProjDrefImplicitLod:
    case spv::OpImageSampleProjDrefExplicitLod:
    case spv::OpImageDrefGather: refuse_need("depth textures");
    default: break;
  }
}

// The id of an instruction's constant texel offset, or zero.
std::uint32_t texel_offset_of(const SpirvInstruction& instruction) {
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
  explicit InterfaceCheck(const Spirv& module) {
    for (const SpirvInstruction& instruction : instructions_of(module)) {
      read_declaration(instruction);
      check_uniforms_stay_unwritten(instruction);
      check_texel_offset(instruction);
    }
    if (entry_points_ != 1) refuse_module("must have one entry point");
  }

  std::map<int, std::string_view> samplers;  // the GLSL type, by channel

 private:
  using Notes = std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t>;

  void read_declaration(const SpirvInstruction& instruction) {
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
      note_once(decorations_, {instruction[0], instruction[1]}, instruction[2]);
    } else if (opcode == spv::OpMemberDecorate && instruction[2] == spv::DecorationOffset) {
      note_once(offsets_, {instruction[0], instruction[1]}, instruction[3]);
    } else if (opcode >= spv::OpTypeVoid && opcode <= spv::OpTypeFunction) {
      definitions_[instruction[0]] = instruction;
      extents_[instruction[0]] = extent(instruction);
    } else if (opcode == spv::OpConstant || opcode == spv::OpConstantComposite || opcode == spv::OpConstantNull) {
      definitions_[instruction[1]] = instruction;
    } else if (opcode == spv::OpVariable && instruction[2] != spv::StorageClassFunction) {
      check_variable(instruction[1], instruction[2], definition(definition(instruction[0])[2]));
    }
  }

  // Of two values, a driver might take the one that was not checked.
  static void note_once(Notes& notes, const Notes::key_type& subject, std::uint32_t value) {
    if (notes.try_emplace(subject, value).first->second != value) refuse_module("has decorations that disagree");
  }

  // The validator looks only at OpStore.
  void check_uniforms_stay_unwritten(const SpirvInstruction& instruction) {
    bool has_result = false, has_type = false;
    spv::HasResultAndType(instruction.op, &has_result, &has_type);
    if (has_type && definition(instruction[0]).op == spv::OpTypePointer &&
        definition(instruction[0])[1] == spv::StorageClassUniform) {
      uniform_pointers_.insert(instruction[1]);
    }
    const bool splits_number =
        instruction.op == spv::OpExtInst && (instruction[3] == GLSLstd450Modf || instruction[3] == GLSLstd450Frexp);
    if ((splits_number && uniform_pointers_.contains(instruction[5])) ||
        (instruction.op == spv::OpCopyMemory && uniform_pointers_.contains(instruction[0]))) {
      refuse_module("writes to the uniforms");
    }
  }

  // The range is the least that a device may have.
  void check_texel_offset(const SpirvInstruction& instruction) const {
    constexpr std::int32_t kLeast = -8, kMost = 7;
    const std::uint32_t id = texel_offset_of(instruction);
    if (id == 0) return;
    const SpirvInstruction offset = definition(id);
    const auto fits = [this](std::uint32_t part) {
      const SpirvInstruction number = definition(part);
      const auto value = static_cast<std::int32_t>(number[2]);
      return number.op == spv::OpConstantNull || (number.op == spv::OpConstant && value >= kLeast && value <= kMost);
    };
    const bool is_vector = offset.op == spv::OpConstantComposite && offset.operands.size() > 2;
    if (is_vector ? !std::ranges::all_of(offset.operands.subspan(2), fits) : !fits(id)) {
      refuse_module(fmt::format("has a texel offset that is not a constant from {} to {}", kLeast, kMost));
    }
  }

  // OpNop for what is neither a type nor a plain constant.
  [[nodiscard]] SpirvInstruction definition(std::uint32_t id) const {
    const auto found = definitions_.find(id);
    return found == definitions_.end() ? SpirvInstruction{spv::OpNop} : found->second;
  }

  [[nodiscard]] std::optional<std::uint32_t> decoration(std::uint32_t id, spv::Decoration kind) const {
    const auto found = decorations_.find({id, kind});
    return found == decorations_.end() ? std::nullopt : std::optional(found->second);
  }

  // How far into a uniform block a value of this type reaches. Types that the block does not have reach too far.
  double extent(const SpirvInstruction& type) {
    constexpr double kTooFar = 1e9;
    double reach = 0;
    switch (type.op) {
      case spv::OpTypeInt:
      case spv::OpTypeFloat: return 4;
      case spv::OpTypeVector: return 4. * type[2];
      case spv::OpTypeArray:
        if (definition(type[2]).op != spv::OpConstant) return kTooFar;
        reach = definition(type[2])[2] - 1.;
        return std::min(kTooFar,
                        reach * decoration(type[0], spv::DecorationArrayStride).value_or(0) + extents_[type[1]]);
      case spv::OpTypeStruct:
        for (std::uint32_t i = 0; i + 1 < type.operands.size(); ++i) {
          reach = std::max(reach, offsets_[{type[0], i}] + extents_[type[i + 1]]);
        }
        return reach;
      default: return kTooFar;
    }
  }

  void check_variable(std::uint32_t id, std::uint32_t storage, const SpirvInstruction& type) {
    const auto binding = decoration(id, spv::DecorationBinding);
    if (decoration(id, spv::DecorationDescriptorSet).value_or(0) != 0) {
      refuse_module("uses a descriptor set other than 0");
    }
    switch (storage) {
      case spv::StorageClassPrivate: return;
      case spv::StorageClassInput:
        if (decoration(id, spv::DecorationBuiltIn) == spv::BuiltInFragCoord) return;
        refuse_module("has an input other than FragCoord");
      case spv::StorageClassOutput:
        if (decoration(id, spv::DecorationLocation) == 0U && !decoration(id, spv::DecorationIndex) &&
            type.op == spv::OpTypeVector && type[2] == 4 && is_float(type[1])) {
          return;
        }
        refuse_module("has an output other than a vec4 at location 0");
      case spv::StorageClassUniform:
        if (binding == std::uint32_t{kUniformBinding} && decoration(type[0], spv::DecorationBlock) &&
            !decoration(type[0], spv::DecorationBufferBlock) && extents_[type[0]] <= sizeof(Uniforms)) {
          return;
        }
        refuse_module("has a block other than the uniforms of binding 0");
      case spv::StorageClassUniformConstant: return check_sampler(binding.value_or(kUniformBinding), type);
      default: refuse_module("has push constants or storage, which fragplay does not supply");
    }
  }

  void check_sampler(std::uint32_t binding, const SpirvInstruction& type) {
    const std::uint32_t channel = binding - kFirstChannelBinding;
    if (channel < kMaxChannels && type.op == spv::OpTypeSampledImage) {
      const SpirvInstruction image = definition(type[1]);
      const std::string_view name = image[2] == spv::Dim2D     ? "sampler2D"
                                    : image[2] == spv::Dim3D   ? "sampler3D"
                                    : image[2] == spv::DimCube ? "samplerCube"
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

  [[nodiscard]] bool is_float(std::uint32_t type) const { return definition(type).op == spv::OpTypeFloat; }

  int entry_points_ = 0;
  Notes decorations_;  // by id and kind
  Notes offsets_;      // by struct and member
  std::unordered_set<std::uint32_t> uniform_pointers_;
  std::unordered_map<std::uint32_t, SpirvInstruction> definitions_;
  std::unordered_map<std::uint32_t, double> extents_;
};

}  // namespace

void refuse_module(const std::string& cause) { throw Error("", "the module " + cause, kModuleRemedy); }

void check_instructions(const Spirv& module) {
  for (const SpirvInstruction& instruction : instructions_of(module)) {
    check_opcode(instruction.op);
    if (instruction.op == spv::OpCapability) check_capability(instruction[0]);
    if (instruction.op == spv::OpExtInstImport && instruction.text_from(1) != "GLSL.std.450") {
      refuse_need(fmt::format("the instructions of {}", instruction.text_from(1)));
    }
  }
}

std::map<int, std::string_view> check_interface(const Spirv& module) { return InterfaceCheck(module).samplers; }

}  // namespace fragplay::compiler
