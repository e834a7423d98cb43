#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "vulkan/vulkan_renderer.h"

// The choice between a GPU and the interpreter.
namespace fragplay {

enum class BackendKind : std::uint8_t { automatic, vulkan, cpu };

struct BackendOptions {
  BackendKind kind = BackendKind::automatic;
  std::optional<int> gpu;  // taken even if it is a software driver
  vulkan::Pipeline pipeline = vulkan::Pipeline::automatic;
  vulkan::InstanceOptions instance;
  std::function<std::unique_ptr<Renderer>()> create_interpreter;  // empty in a program that has none
};

// The indices of the GPUs that these options may take: the strongest kind first, and each kind in Vulkan's order.
[[nodiscard]] std::vector<int> rank_gpus(std::span<const vulkan::Gpu> gpus, const BackendOptions& options);

enum class GpuFault : std::uint8_t {
  failed,  // with a GpuFailure
  stuck,   // most likely in an endless loop, which must not hang the next GPU too
};

class Backend {
 public:
  // Where `auto` finds no real GPU, it tells `notify` in one line, and leaves nothing of Vulkan open. Throws Error.
  Backend(BackendOptions options, Notify notify);

  // Null on the interpreter.
  [[nodiscard]] const std::shared_ptr<vulkan::Device>& device() const { return device_; }
  // One for each thread that draws. May throw GpuFailure.
  [[nodiscard]] std::unique_ptr<Renderer> create_renderer() const;

  // Turns to the next GPU, or after the last and under `auto` to the interpreter, and tells `notify`. The caller then
  // makes its renderers anew. False if there is nowhere to turn; throws GpuFailure if the last choice fails too.
  [[nodiscard]] bool fall_back(std::string cause, GpuFault fault);

 private:
  void find_gpus();
  // Throws the failure of the last one, if none opens.
  void open_next_gpu();
  void announce_next_gpu(const std::string& cause) const;
  void close_vulkan();
  [[nodiscard]] bool may_interpret() const;

  BackendOptions options_;
  Notify notify_;
  std::shared_ptr<vulkan::Instance> instance_;
  std::vector<int> untried_;
  std::shared_ptr<vulkan::Device> device_;
  vulkan::Pipeline pipeline_ = vulkan::Pipeline::fragment;
};

}  // namespace fragplay
