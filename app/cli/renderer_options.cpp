#include "renderer_options.h"

#include "options/backend_options.h"

namespace fragplay::cli {

const cpu::Options& add_renderer_options(Command& command, BackendOptions& options) {
  using Pipeline = vulkan::Pipeline;
  auto& interpreter = command.state<cpu::Options>();
  add_backend_options(command, options, interpreter.threads);
  command.choice("--pipeline", options.pipeline,
                 {{"auto", std::nullopt}, {"fragment", Pipeline::fragment}, {"compute", Pipeline::compute}},
                 "Which kind of shader a GPU runs: auto measures both");
  command.flag("--debug", options.instance.validate, "Turn on Vulkan's validation layers");

  using cpu::SimdTarget;
  Choices<std::optional<SimdTarget>> targets;
  for (const SimdTarget target : {SimdTarget::avx512, SimdTarget::avx2, SimdTarget::sse4, SimdTarget::neon}) {
    targets.emplace_back(name_of(target), target);
  }
  command.choice("--simd", interpreter.simd, targets, "The interpreter's instruction set (the best there is)");
  options.create_interpreter = [&interpreter] { return cpu::create_renderer(interpreter); };
  return interpreter;
}

void add_timeout_option(Command& command, double& seconds) {
  command.real("--timeout", 0.1, 1e9, into(seconds), "Give up after this many seconds without progress (60)");
}

}  // namespace fragplay::cli
