#include "backend/backend.h"

#include "backend/pipeline_probe.h"

namespace fragplay {
namespace {

constexpr int kGreatestStrength = 4;

int strength_of(const vulkan::Gpu& gpu) {
  switch (gpu.type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return kGreatestStrength;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return 1;
    default: return 2;
  }
}

}  // namespace

std::vector<int> rank_gpus(std::span<const vulkan::Gpu> gpus, const BackendOptions& options) {
  if (options.gpu) {
    if (*options.gpu < std::ssize(gpus)) return {*options.gpu};
    throw Error("", "there is no GPU number " + std::to_string(*options.gpu), "`fragplay devices` lists them");
  }
  // The interpreter is faster than any software driver.
  const bool takes_software = options.kind == BackendKind::vulkan || !options.create_interpreter;
  std::vector<int> ranked;
  for (int strength = kGreatestStrength; strength > 0; --strength) {
    for (int index = 0; index < std::ssize(gpus); ++index) {
      const vulkan::Gpu& gpu = gpus[index];
      if (strength_of(gpu) == strength && gpu.queue_family && (takes_software || !gpu.is_software())) {
        ranked.push_back(index);
      }
    }
  }
  return ranked;
}

Backend::Backend(BackendOptions options, Notify notify) : options_(std::move(options)), notify_(std::move(notify)) {
  if (options_.kind == BackendKind::cpu) {
    if (!options_.create_interpreter) throw Error("", "this program has no interpreter", "leave out --backend cpu");
    return;
  }
  try {
    find_gpus();
    open_next_gpu();
  } catch (const vulkan::GpuFailure& failure) {
    if (!options_.create_interpreter) throw Error("", failure.cause(), "this program needs a GPU with a Vulkan driver");
    if (!may_interpret()) throw;
    close_vulkan();
    notify_(failure.cause() + "; using the interpreter");
  }
}

void Backend::find_gpus() {
  instance_ = std::make_shared<vulkan::Instance>(options_.instance);
  const std::vector<vulkan::Gpu>& gpus = instance_->gpus();
  untried_ = rank_gpus(gpus, options_);
  if (!untried_.empty()) return;
  const bool software = gpus.size() == 1 && gpus.front().is_software();
  throw vulkan::GpuFailure(software && may_interpret() ? "Vulkan has only a software driver"
                                                       : "Vulkan finds no GPU that it can use");
}

void Backend::open_next_gpu() {
  while (true) {
    const vulkan::Gpu& gpu = instance_->gpus()[untried_.front()];
    untried_.erase(untried_.begin());
    try {
      auto device = std::make_shared<vulkan::Device>(instance_, gpu);
      pipeline_ = options_.pipeline ? *options_.pipeline : choose_pipeline(device);
      device_ = std::move(device);
      return;
    } catch (const vulkan::GpuFailure& failure) {
      if (untried_.empty()) throw;
      announce_next_gpu(failure.cause());
    }
  }
}

void Backend::announce_next_gpu(const std::string& cause) const {
  notify_(cause + "; going on with " + instance_->gpus()[untried_.front()].name);
}

void Backend::close_vulkan() {
  untried_.clear();
  device_.reset();
  instance_.reset();
}

bool Backend::may_interpret(GpuFault fault) const {
  const bool allowed = options_.kind == BackendKind::automatic || fault == GpuFault::stuck_and_replaced;
  return allowed && options_.create_interpreter;
}

std::unique_ptr<Renderer> Backend::create_renderer() const {
  const std::lock_guard lock(mutex_);
  return device_ ? vulkan::create_renderer(device_, pipeline_) : options_.create_interpreter();
}

bool Backend::can_fall_back(GpuFault fault) const {
  return device_ && (may_interpret(fault) || (fault == GpuFault::failed && !untried_.empty()));
}

bool Backend::fall_back(std::string cause, GpuFault fault) {
  if (!can_fall_back(fault)) return false;
  const std::lock_guard lock(mutex_);
  if (fault == GpuFault::failed && !untried_.empty()) {
    announce_next_gpu(cause);
    try {
      open_next_gpu();
      return true;
    } catch (const vulkan::GpuFailure& failure) {
      if (!may_interpret()) throw;
      cause = failure.cause();
    }
  }
  close_vulkan();
  notify_(cause + "; going on with the interpreter");
  return true;
}

}  // namespace fragplay
