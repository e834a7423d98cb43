#include "compiler/validate.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <spirv-tools/libspirv.hpp>
#include <unordered_map>

#include "base/limits.h"
#include "compiler/compiler.h"
#include "compiler/environment.h"
#include "demo/spirv_instructions.h"

namespace fragplay::compiler {
namespace {

constexpr std::size_t kValidatedBranchDepth = 400;
constexpr std::size_t kValidatedBlocks = 12'000;

[[noreturn]] void refuse_module(const std::string& cause) {
  throw Error("", "the module " + cause, "build it as docs/module-interface.md says, or play its GLSL");
}

void run_validator(const Spirv& module) {
  if (module.empty() || module[0] != spv::MagicNumber) refuse_module("is not SPIR-V");
  check_control_limits(module);
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_0);
  std::string complaint;
  tools.SetMessageConsumer([&](spv_message_level_t level, const char*, const spv_position_t&, const char* message) {
    if (level <= SPV_MSG_ERROR && complaint.empty()) complaint = message;
  });
  spvtools::ValidatorOptions options;
  options.SetFriendlyNames(false);
  if (!tools.Validate(module.data(), module.size(), options)) {
    refuse_module("is not valid SPIR-V for Vulkan 1.0: " + complaint.substr(0, complaint.find('\n')));
  }
}

// Reads a valid module's global variables, and refuses those that no renderer supplies.
class InterfaceCheck {
 public:
  explicit InterfaceCheck(const Spirv& module) {
    for (const SpirvInstruction& instruction : instructions_of(module)) {
      if (instruction.op == spv::OpFunction) break;
      read(instruction);
    }
    if (entry_points_ != 1) refuse_module("must have one entry point");
  }

  std::map<int, std::string_view> samplers;  // the GLSL type, by channel

 private:
  void read(const SpirvInstruction& instruction) {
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
      decorations_[{instruction[0], instruction[1]}] = instruction.operands.back();
    } else if (opcode == spv::OpMemberDecorate && instruction[2] == spv::DecorationOffset) {
      offsets_[{instruction[0], instruction[1]}] = instruction[3];
    } else if (opcode >= spv::OpTypeVoid && opcode <= spv::OpTypePointer) {
      definitions_[instruction[0]] = instruction;
      extents_[instruction[0]] = extent(instruction);
    } else if (opcode == spv::OpConstant) {
      definitions_[instruction[1]] = instruction;
    } else if (opcode == spv::OpVariable) {
      check_variable(instruction[1], instruction[2], definitions_.at(definitions_.at(instruction[0])[2]));
    }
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
        if (!definitions_.contains(type[2])) return kTooFar;
        reach = definitions_[type[2]][2] - 1.;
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
    if (decoration(id, spv::DecorationDescriptorSet).value_or(0) != 0)
      refuse_module("uses a descriptor set other than 0");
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
            extents_[type[0]] <= sizeof(Uniforms)) {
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
      const SpirvInstruction& image = definitions_.at(type[1]);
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

  [[nodiscard]] bool is_float(std::uint32_t type) const { return definitions_.at(type).op == spv::OpTypeFloat; }

  int entry_points_ = 0;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> decorations_, offsets_;
  std::unordered_map<std::uint32_t, SpirvInstruction> definitions_;
  std::unordered_map<std::uint32_t, double> extents_;
};

InterfaceCheck check_whole_module(const Spirv& module) {
  run_validator(module);
  check_capabilities(module);
  return InterfaceCheck(module);
}

}  // namespace

void check_control_limits(const Spirv& module) {
  std::vector<std::uint32_t> open_merges;
  std::size_t blocks = 0;
  for (const SpirvInstruction& instruction : instructions_of(module)) {
    if (instruction.op == spv::OpFunction) blocks = 0;
    if (instruction.op == spv::OpSelectionMerge || instruction.op == spv::OpLoopMerge)
      open_merges.push_back(instruction[0]);
    if (instruction.op != spv::OpLabel) continue;
    std::erase(open_merges, instruction[0]);
    if (open_merges.size() > kValidatedBranchDepth) {
      throw Error("", fmt::format("branches and loops nest deeper than the limit of {}", kValidatedBranchDepth),
                  "turn long chains of `else if` into a switch or an array");
    }
    if (++blocks > kValidatedBlocks) {
      throw Error("", fmt::format("a function passes the limit of {} blocks", kValidatedBlocks),
                  "split it into several");
    }
  }
}

void check_capabilities(const Spirv& module) {
  for (std::size_t at = kSpirvHeaderWords; at < module.size() && (module[at] & 0xffff) == spv::OpCapability; at += 2) {
    switch (module[at + 1]) {
      case spv::CapabilityMatrix:
      case spv::CapabilityShader:
      case spv::CapabilityImageQuery:
      case spv::CapabilityDerivativeControl: continue;
      case spv::CapabilityFloat64:
      case spv::CapabilityInt64:
        throw Error("", "the shader uses 64-bit numbers, which fragplay does not have", "use float and int");
      default:
        throw Error("",
                    fmt::format("the shader needs SPIR-V capability {}, which fragplay does not have", module[at + 1]),
                    "keep to what a fragment shader can do in WebGL 2");
    }
  }
}

void validate(const Spirv& module) { check_whole_module(module); }

void validate(const Demo& demo) {
  for (std::size_t i = 0; i < demo.modules.size(); ++i) {
    const Pass& pass = demo.scene.passes.at(i);
    try {
      const InterfaceCheck interface = check_whole_module(demo.modules[i]);
      for (const auto& [channel, type] : interface.samplers) {
        if (is_bound(pass, channel) && type != sampler_type(demo.scene, pass, channel)) {
          refuse_module(fmt::format("reads channel {} as a {}, which its input is not", channel, type));
        }
      }
    } catch (const Error& error) {
      throw Error("", fmt::format("{}: {}", pass.name, error.cause()), error.remedy());
    }
  }
}

}  // namespace fragplay::compiler
