#include <fmt/format.h>

#include "commands.h"
#include "cpu/simd_target.h"
#include "renderer_options.h"

namespace fragplay::cli {
namespace {

const char* kind_of_gpu(const vulkan::Gpu& gpu) {
  if (!gpu.queue_family) return "cannot draw with Vulkan 1.1";
  switch (gpu.type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return "discrete";
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return "integrated";
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU: return "virtual";
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return "software";
    default: return "other";
  }
}

void print_gpus(const vulkan::InstanceOptions& options) {
  fmt::print("GPUs (--gpu):\n");
  try {
    const vulkan::Instance instance(options);
    int number = 0;
    for (const vulkan::Gpu& gpu : instance.gpus()) {
      fmt::print("  {}  {} ({})\n", number++, printable(gpu.name), kind_of_gpu(gpu));
    }
    if (number == 0) fmt::print("  none\n");
  } catch (const vulkan::GpuFailure& failure) {
    fmt::print("  none ({})\n", failure.cause());
  }
}

int run_devices(const BackendOptions& options) {
  print_gpus(options.instance);
  fmt::print("SIMD targets (--simd):\n");
  for (const cpu::SimdTarget target : cpu::available_targets()) fmt::print("  {}\n", name_of(target));
  std::vector<std::string> reasons;
  const Backend backend(options, [&](const std::string& message) { reasons.push_back(message); });
  fmt::print("{} picks: {}\n", options.kind == BackendKind::automatic ? "auto" : "--backend",
             printable(backend.create_renderer()->description()));
  for (const std::string& reason : reasons) fmt::print("  {}\n", printable(reason));
  return 0;
}

}  // namespace

void add_devices_command(Command& program) {
  Command& command = program.subcommand("devices", "List the GPUs and SIMD targets, and say which auto picks");
  auto& options = command.state<BackendOptions>();
  add_renderer_options(command, options);
  command.on_run([&options] { return run_devices(options); });
}

}  // namespace fragplay::cli
