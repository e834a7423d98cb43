#include "compiler/validate.h"

#include <fmt/format.h>

#include <spirv-tools/libspirv.hpp>

#include "base/limits.h"
#include "base/system/confined.h"
#include "compiler/compiler.h"
#include "compiler/environment.h"
#include "spirv/costs.h"
#include "spirv/instruction.h"
#include "spirv/interface_check.h"

namespace fragplay::compiler {
namespace {

void check_sizes(const spirv::Costs& costs) {
  spirv::check_inlined_size(costs.inlined_instructions);
  constexpr const char* kUseTexture = "use smaller arrays, or keep the data in a texture";
  if (costs.largest_variable * sizeof(float) > limits::kBytesPerPixel) {
    throw Error("", fmt::format("a variable is past the limit of {} MiB", limits::kBytesPerPixel / limits::kMiB),
                kUseTexture);
  }
  if (costs.largest_type > limits::kConstantNumbers) {
    throw Error("", fmt::format("a type is past the limit of {} numbers", limits::kConstantNumbers), kUseTexture);
  }
}

// What can be told quickly, before the validator starts. `steps` has those of the demo's earlier modules.
void check_before_validator(const Spirv& module, double& steps) {
  if (module.empty() || module[0] != spv::MagicNumber) spirv::refuse_module("is not SPIR-V");
  const spirv::Costs costs = spirv::costs_of(module);
  check_sizes(costs);
  steps += costs.validation_steps;
  if (steps > limits::kValidationSteps) {
    throw Error("", fmt::format("the code branches past the validator's limit of {} steps", limits::kValidationSteps),
                "split long functions, and turn long chains of `else if` into a switch or an array");
  }
}

void run_validator(const Spirv& module) {
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_0);
  std::string complaint;
  tools.SetMessageConsumer([&](spv_message_level_t level, const char*, const spv_position_t&, const char* message) {
    if (level <= SPV_MSG_ERROR && complaint.empty()) complaint = message;
  });
  spvtools::ValidatorOptions options;
  options.SetFriendlyNames(false);
  if (!tools.Validate(module.data(), module.size(), options)) {
    spirv::refuse_module("is not valid SPIR-V for Vulkan 1.0: " + complaint.substr(0, complaint.find('\n')));
  }
}

// Calls check(pass, module), and names the pass in its errors.
template <class Check>
void check_each_pass(const Demo& demo, const Check& check) {
  for (std::size_t i = 0; i < demo.modules.size(); ++i) {
    const Pass& pass = demo.scene.passes.at(i);
    try {
      check(pass, demo.modules[i]);
    } catch (const Error& error) {
      throw Error("", fmt::format("{}: {}", pass.name, error.cause()), error.remedy());
    }
  }
}

void run_validator(const Demo& demo) {
  check_each_pass(demo, [](const Pass&, const Spirv& module) { run_validator(module); });
}

// The input is each module after its length. Returns the number of the first that is at fault, a space and the cause.
const ConfinedWork kValidating([](std::string_view input) -> std::string {
  const Spirv words = words_of(bytes_of(input));
  int number = 0;
  try {
    for (auto length = words.begin(); length != words.end(); length += 1 + *length, ++number) {
      run_validator(Spirv(length + 1, length + 1 + *length));
    }
  } catch (const Error& error) {
    return fmt::format("{} {}", number, error.cause());
  }
  return {};
});

// The steps that we count are those that a compiler's output can take. Other modules can take the validator further.
void run_validator_confined(const Demo& demo) {
  Spirv words;
  for (const Spirv& module : demo.modules) {
    words.push_back(static_cast<std::uint32_t>(module.size()));
    words.insert(words.end(), module.begin(), module.end());
  }
  const int seconds = limits::kValidationSeconds + static_cast<int>(bytes_of(words).size() / limits::kMiB);
  const auto [end, fault] = kValidating.run(text_of(bytes_of(words)), {.cpu_seconds = seconds});
  if (end == ConfinedOutcome::End::out_of_time)
    spirv::refuse_module(fmt::format("takes the validator past its limit of {} s", seconds));
  if (end != ConfinedOutcome::End::finished) spirv::refuse_module("is more than the validator can read");
  if (fault.empty()) return;
  throw Error("", fmt::format("{}:{}", demo.scene.passes.at(std::stoul(fault)).name, fault.substr(fault.find(' '))),
              spirv::kModuleRemedy);
}

}  // namespace

void check_playable(const Spirv& module) {
  const spirv::Costs costs = spirv::costs_of(module);
  check_sizes(costs);
  if (costs.array_types > limits::kTypes) {
    throw Error("", fmt::format("the pass is past the limit of {} array types", limits::kTypes), "use fewer sizes");
  }
  spirv::check_interface(module);  // GLSL has inputs and stages that no renderer supplies.
}

void validate(const Spirv& module) {
  double steps = 0;
  check_before_validator(module, steps);
  run_validator(module);
  spirv::check_instructions(module);
  spirv::check_interface(module);
}

void validate(const Demo& demo, Maker maker) {
  double steps = 0;
  check_each_pass(demo, [&](const Pass&, const Spirv& module) { check_before_validator(module, steps); });
  if (maker == Maker::this_compiler) return run_validator(demo);  // Compiling has checked the interface.
  run_validator_confined(demo);
  check_each_pass(demo, [&](const Pass& pass, const Spirv& module) {
    spirv::check_instructions(module);
    for (const auto& [channel, type] : spirv::check_interface(module)) {
      if (is_bound(pass, channel) && type != sampler_type(demo.scene, pass, channel)) {
        spirv::refuse_module(fmt::format("reads channel {} as a {}, which its input is not", channel, type));
      }
    }
  });
}

}  // namespace fragplay::compiler
