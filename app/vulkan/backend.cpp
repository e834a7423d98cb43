#include "vulkan/backend.h"

namespace fragplay {
namespace {

int strength_of(const vulkan::Gpu& gpu) {
  switch (gpu.type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 4;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return 1;
    default: return 2;
  }
}

}  // namespace

std::optional<int> choose_gpu(std::span<const vulkan::Gpu> gpus, const BackendOptions& options) {
  if (options.gpu) {
    if (*options.gpu < std::ssize(gpus)) return options.gpu;
    throw Error("", "there is no GPU number " + std::to_string(*options.gpu), "`fragplay devices` lists them");
  }
  // The interpreter is faster than any software driver.
  const bool takes_software = options.kind == BackendKind::vulkan || !options.create_interpreter;
  std::optional<int> best;
  for (int index = 0; index < std::ssize(gpus); ++index) {
    const vulkan::Gpu& gpu = gpus[index];
    if (!gpu.queue_family || (gpu.is_software() && !takes_software)) continue;
    if (!best || strength_of(gpu) > strength_of(gpus[*best])) best = index;
  }
  return best;
}

Backend::Backend(BackendOptions options, Notify notify) : options_(std::move(options)), notify_(std::move(notify)) {
  if (options_.kind == BackendKind::cpu) {
    if (!options_.create_interpreter) throw Error("", "this program has no interpreter", "leave out --backend cpu");
    return;
  }
  try {
    open_device();
  } catch (const vulkan::GpuFailure& failure) {
    if (!options_.create_interpreter) throw Error("", failure.cause(), "this program needs a GPU with a Vulkan driver");
    if (!may_fall_back()) throw;
    device_.reset();
    notify_(failure.cause() + "; using the interpreter");
  }
}

void Backend::open_device() {
  auto instance = std::make_shared<vulkan::Instance>(options_.instance);
  const std::vector<vulkan::Gpu>& gpus = instance->gpus();
  const std::optional<int> chosen = choose_gpu(gpus, options_);
  if (!chosen) {
    const bool software = gpus.size() == 1 && gpus.front().is_software();
    throw vulkan::GpuFailure(software && may_fall_back() ? "Vulkan has only a software driver"
                                                         : "Vulkan finds no GPU that it can use");
  }
  device_ = std::make_shared<vulkan::Device>(instance, gpus[*chosen]);
  options_.pipeline = settle_pipeline(device_, options_.pipeline);
}

bool Backend::may_fall_back() const { return options_.kind == BackendKind::automatic && options_.create_interpreter; }

std::unique_ptr<Renderer> Backend::create_renderer() const {
  return device_ ? vulkan::create_renderer(device_, options_.pipeline) : options_.create_interpreter();
}

bool Backend::fall_back(const std::string& cause) {
  if (!device_ || !may_fall_back()) return false;
  device_.reset();
  notify_(cause + "; going on with the interpreter");
  return true;
}

}  // namespace fragplay
