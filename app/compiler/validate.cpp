#include "compiler/validate.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <spirv-tools/libspirv.hpp>
#include <unordered_map>

#include "compiler/compiler.h"
#include "compiler/environment.h"
#include "compiler/spirv_words.h"

namespace fragplay::compiler {
namespace {

[[noreturn]] void refuse_module(const std::string& cause) {
  throw Error("", "the module " + cause, "build it as docs/module-interface.md says, or play its GLSL");
}

void run_validator(const Spirv& module) {
  if (module.empty() || module[0] != SpvMagicNumber) refuse_module("is not SPIR-V");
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
    for (const Instruction& instruction : instructions_of(module)) {
      if (instruction.opcode() == SpvOpFunction) break;
      read(instruction);
    }
    if (entry_points_ != 1) refuse_module("must have one entry point");
  }

  std::map<int, std::string_view> samplers;  // the GLSL type, by channel

 private:
  void read(const Instruction& instruction) {
    const std::uint32_t opcode = instruction.opcode();
    if (opcode == SpvOpEntryPoint) {
      ++entry_points_;
      if (instruction[1] != SpvExecutionModelFragment || instruction.text_from(3) != "main") {
        refuse_module("must be a fragment shader whose entry point is \"main\"");
      }
    } else if (opcode == SpvOpExtension) {
      refuse_module(fmt::format("needs the extension {}", instruction.text_from(1)));
    } else if (opcode == SpvOpDecorationGroup) {
      refuse_module("has a decoration group");
    } else if (opcode == SpvOpDecorate) {
      decorations_[{instruction[1], instruction[2]}] = instruction.words.back();
    } else if (opcode == SpvOpMemberDecorate && instruction[3] == SpvDecorationOffset) {
      offsets_[{instruction[1], instruction[2]}] = instruction[4];
    } else if (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypePointer) {
      definitions_[instruction[1]] = instruction;
      extents_[instruction[1]] = extent(instruction);
    } else if (opcode == SpvOpConstant) {
      definitions_[instruction[2]] = instruction;
    } else if (opcode == SpvOpVariable) {
      check_variable(instruction[2], instruction[3], definitions_.at(definitions_.at(instruction[1])[3]));
    }
  }

  [[nodiscard]] std::optional<std::uint32_t> decoration(std::uint32_t id, SpvDecoration kind) const {
    const auto found = decorations_.find({id, kind});
    return found == decorations_.end() ? std::nullopt : std::optional(found->second);
  }

  // How far into a uniform block a value of this type reaches. Types that the block does not have reach too far.
  double extent(const Instruction& type) {
    constexpr double kTooFar = 1e9;
    double reach = 0;
    switch (type.opcode()) {
      case SpvOpTypeInt:
      case SpvOpTypeFloat: return 4;
      case SpvOpTypeVector: return 4. * type[3];
      case SpvOpTypeArray:
        if (!definitions_.contains(type[3])) return kTooFar;
        reach = definitions_[type[3]][3] - 1.;
        return std::min(kTooFar, reach * decoration(type[1], SpvDecorationArrayStride).value_or(0) + extents_[type[2]]);
      case SpvOpTypeStruct:
        for (std::uint32_t i = 0; i + 2 < type.words.size(); ++i) {
          reach = std::max(reach, offsets_[{type[1], i}] + extents_[type[i + 2]]);
        }
        return reach;
      default: return kTooFar;
    }
  }

  void check_variable(std::uint32_t id, std::uint32_t storage, const Instruction& type) {
    const auto binding = decoration(id, SpvDecorationBinding);
    if (decoration(id, SpvDecorationDescriptorSet).value_or(0) != 0)
      refuse_module("uses a descriptor set other than 0");
    switch (storage) {
      case SpvStorageClassPrivate: return;
      case SpvStorageClassInput:
        if (decoration(id, SpvDecorationBuiltIn) == SpvBuiltInFragCoord) return;
        refuse_module("has an input other than FragCoord");
      case SpvStorageClassOutput:
        if (decoration(id, SpvDecorationLocation) == 0U && !decoration(id, SpvDecorationIndex) &&
            type.opcode() == SpvOpTypeVector && type[3] == 4 && is_float(type[2])) {
          return;
        }
        refuse_module("has an output other than a vec4 at location 0");
      case SpvStorageClassUniform:
        if (binding == std::uint32_t{kUniformBinding} && decoration(type[1], SpvDecorationBlock) &&
            extents_[type[1]] <= sizeof(Uniforms)) {
          return;
        }
        refuse_module("has a block other than the uniforms of binding 0");
      case SpvStorageClassUniformConstant: return check_sampler(binding.value_or(kUniformBinding), type);
      default: refuse_module("has push constants or storage, which fragplay does not supply");
    }
  }

  void check_sampler(std::uint32_t binding, const Instruction& type) {
    const std::uint32_t channel = binding - kFirstChannelBinding;
    if (channel < kMaxChannels && type.opcode() == SpvOpTypeSampledImage) {
      const Instruction& image = definitions_.at(type[2]);
      const std::string_view name = image[3] == SpvDim2D     ? "sampler2D"
                                    : image[3] == SpvDim3D   ? "sampler3D"
                                    : image[3] == SpvDimCube ? "samplerCube"
                                                             : "";
      const bool plain = image[4] != 1 && image[5] == 0 && image[6] == 0;  // not depth, layered or multisampled
      const auto other = samplers.find(static_cast<int>(channel));
      if (!name.empty() && plain && is_float(image[2]) && (other == samplers.end() || other->second == name)) {
        samplers.emplace(channel, name);
        return;
      }
    }
    refuse_module(fmt::format("has something at binding {} that is not a channel's sampler", binding));
  }

  [[nodiscard]] bool is_float(std::uint32_t type) const { return definitions_.at(type).opcode() == SpvOpTypeFloat; }

  int entry_points_ = 0;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> decorations_, offsets_;
  std::unordered_map<std::uint32_t, Instruction> definitions_;
  std::unordered_map<std::uint32_t, double> extents_;
};

InterfaceCheck check_whole_module(const Spirv& module) {
  run_validator(module);
  check_capabilities(module);
  return InterfaceCheck(module);
}

}  // namespace

void check_capabilities(const Spirv& module) {
  for (std::size_t at = kSpirvHeaderWords; at < module.size() && (module[at] & 0xffff) == SpvOpCapability; at += 2) {
    switch (module[at + 1]) {
      case SpvCapabilityMatrix:
      case SpvCapabilityShader:
      case SpvCapabilityImageQuery:
      case SpvCapabilityDerivativeControl: continue;
      case SpvCapabilityFloat64:
      case SpvCapabilityInt64:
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
