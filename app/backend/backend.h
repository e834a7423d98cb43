#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "vulkan/vulkan_renderer.h"

// The choice between a GPU and the interpreter.
namespace fragplay {

// A GPU that finishes nothing for this long counts as stuck, where the user has not said how long to wait.
inline constexpr int kStuckGpuSeconds = 6;

enum class BackendKind : std::uint8_t { automatic, vulkan, cpu };

struct BackendOptions {
  BackendKind kind = BackendKind::automatic;
  std::optional<int> gpu;                    // taken even if it is a software driver
  std::optional<vulkan::Pipeline> pipeline;  // else both are measured
  vulkan::InstanceOptions instance;
  RendererFactory create_interpreter;  // empty in a program that has none
};

// The indices of the GPUs that these options may take: the strongest kind first, and each kind in Vulkan's order.
[[nodiscard]] std::vector<int> rank_gpus(std::span<const vulkan::Gpu> gpus, const BackendOptions& options);

enum class GpuFault : std::uint8_t {
  failed,  // with a GpuFailure
  stuck,   // most likely in an endless loop, which must not hang the next GPU too
  // The same, while other code waits to be drawn. Nothing can stop a GPU, so even a user who demands one needs the
  // interpreter to see that.
  stuck_and_replaced,
};

// One thread uses it, except for create_renderer().
class Backend {
 public:
  // Where `auto` finds no real GPU, it tells `notify` in one line, and leaves nothing of Vulkan open. Throws Error.
  Backend(BackendOptions options, Notify notify);

  // Null on the interpreter.
  [[nodiscard]] const std::shared_ptr<vulkan::Device>& device() const { return device_; }
  // From any thread, one for each that draws. May throw GpuFailure.
  [[nodiscard]] std::unique_ptr<Renderer> create_renderer() const;

  // Whether fall_back() has anywhere to turn.
  [[nodiscard]] bool can_fall_back(GpuFault fault) const;
  // Turns to the next GPU, or after the last and under `auto` to the interpreter, and tells `notify`. The caller then
  // makes its renderers anew. False if there is nowhere to turn; throws GpuFailure if the last choice fails too.
  [[nodiscard]] bool fall_back(std::string cause, GpuFault fault);

 private:
  void find_gpus();
  // Throws the failure of the last one, if none opens.
  void open_next_gpu();
  void announce_next_gpu(const std::string& cause) const;
  void close_vulkan();
  [[nodiscard]] bool may_interpret(GpuFault fault = GpuFault::failed) const;

  BackendOptions options_;
  Notify notify_;
  std::shared_ptr<vulkan::Instance> instance_;
  std::vector<int> untried_;
  mutable std::mutex mutex_;  // for changing these two, and for create_renderer()
  std::shared_ptr<vulkan::Device> device_;
  vulkan::Pipeline pipeline_ = vulkan::Pipeline::fragment;
};

}  // namespace fragplay
