#include "renderer_options.h"

#include "cpu/cpu_renderer.h"

namespace fragplay::cli {

void add_renderer_options(Command& command, BackendOptions& options) {
  using Pipeline = vulkan::Pipeline;
  command.choice<BackendKind, BackendKind>(
      "--backend", options.kind,
      {{"auto", BackendKind::automatic}, {"vulkan", BackendKind::vulkan}, {"cpu", BackendKind::cpu}},
      "What draws: auto takes a real GPU, else the interpreter (cpu)");
  command.integer("--gpu", 0, 255, into(options.gpu), "Which GPU, as `devices` numbers them");
  command.choice<std::optional<Pipeline>, std::optional<Pipeline>>(
      "--pipeline", options.pipeline,
      {{"auto", std::nullopt}, {"fragment", Pipeline::fragment}, {"compute", Pipeline::compute}},
      "Which kind of shader a GPU runs: auto measures both");
  command.flag("--debug", options.instance.validate, "Turn on Vulkan's validation layers");

  using cpu::SimdTarget;
  auto& interpreter = command.state<cpu::Options>();
  command.integer("--threads", 1, 1024, into(interpreter.threads), "The interpreter's threads (all usable cores)");
  std::vector<std::pair<std::string, SimdTarget>> targets;
  for (const SimdTarget target : {SimdTarget::avx512, SimdTarget::avx2, SimdTarget::sse4, SimdTarget::neon}) {
    targets.emplace_back(name_of(target), target);
  }
  command.choice("--simd", interpreter.simd, targets, "The interpreter's instruction set (the best there is)");
  options.create_interpreter = [&interpreter] { return cpu::create_renderer(interpreter); };
}

void add_timeout_option(Command& command, double& seconds) {
  command.real("--timeout", 0.1, 1e9, into(seconds), "Give up after this many seconds without progress (60)");
}

}  // namespace fragplay::cli
