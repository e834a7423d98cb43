#include "compiler/shrink.h"

#include <spirv-tools/optimizer.hpp>
#include <string>

#include "base/error.h"
#include "spirv/costs.h"

namespace fragplay::compiler {
namespace {

// Otherwise the optimiser would take seconds and gigabytes, and a larger bundle is the lesser evil.
bool optimises_quickly(const Spirv& module) {
  constexpr double kStepsForAny = 50e6;
  constexpr double kStepsForEachWord = 50;
  return spirv::costs_of(module).optimisation_steps <=
         kStepsForAny + kStepsForEachWord * static_cast<double>(module.size());
}

}  // namespace

// Inlining would make the module larger. Simplifying instructions would reorder arithmetic, and with it the noise of
// shaders that hash with rounding errors.
Spirv shrink(const Spirv& module) {
  if (!optimises_quickly(module)) return module;
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_0);
  std::string complaint;
  optimizer.SetMessageConsumer(
      [&](spv_message_level_t, const char*, const spv_position_t&, const char* message) { complaint = message; });
  optimizer.RegisterPass(spvtools::CreateStripDebugInfoPass())
      .RegisterPass(spvtools::CreateSSARewritePass())
      .RegisterPass(spvtools::CreateDeadBranchElimPass())
      .RegisterPass(spvtools::CreateBlockMergePass())
      .RegisterPass(spvtools::CreateRedundancyEliminationPass())
      .RegisterPass(spvtools::CreateEliminateDeadFunctionsPass())
      .RegisterPass(spvtools::CreateAggressiveDCEPass())
      .RegisterPass(spvtools::CreateCompactIdsPass());
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  Spirv result;
  if (!optimizer.Run(module.data(), module.size(), &result, options)) {
    throw Error("", "the module cannot be made ready for packing: " + complaint, "simplify the shader");
  }
  return result;
}

}  // namespace fragplay::compiler
