#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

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

// The index of the GPU that these options take, if any: the strongest kind, and the first of that kind.
[[nodiscard]] std::optional<int> choose_gpu(std::span<const vulkan::Gpu> gpus, const BackendOptions& options);

class Backend {
 public:
  // Where `auto` finds no real GPU, it tells `notify` in one line, and leaves nothing of Vulkan open. Throws Error.
  Backend(BackendOptions options, Notify notify);

  // Null on the interpreter.
  [[nodiscard]] const std::shared_ptr<vulkan::Device>& device() const { return device_; }
  // One for each thread that draws. May throw GpuFailure.
  [[nodiscard]] std::unique_ptr<Renderer> create_renderer() const;

  // For a GpuFailure, or a GPU that is stuck. Under `auto`, this tells `notify`, turns to the interpreter and returns
  // true; the caller then makes its renderers anew.
  [[nodiscard]] bool fall_back(const std::string& cause);

 private:
  void open_device();
  [[nodiscard]] bool may_fall_back() const;

  BackendOptions options_;
  Notify notify_;
  std::shared_ptr<vulkan::Device> device_;
};

}  // namespace fragplay
