#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "vulkan/api.h"

namespace fragplay::vulkan {

// Whether a queue family can show pictures in a window. glfwGetPhysicalDevicePresentationSupport fits.
using CanPresent = std::function<bool(VkInstance, VkPhysicalDevice, std::uint32_t family)>;

struct InstanceOptions {
  // Turns on the validation layers, with their synchronisation checks, and prints each message as a line that starts
  // "fragplay: validation:". Throws if they are not installed.
  bool validate = false;
  // For a window. With it, the instance has every surface extension that there is, and devices have swapchains.
  CanPresent can_present;
};

struct Gpu {
  VkPhysicalDevice handle = VK_NULL_HANDLE;
  std::string name;
  VkPhysicalDeviceType type = VK_PHYSICAL_DEVICE_TYPE_OTHER;
  std::optional<std::uint32_t> queue_family;  // empty if it cannot draw, or cannot present where that is needed
  std::uint32_t timestamp_bits = 0;           // of that family's clock, if it has one

  [[nodiscard]] bool is_software() const { return type == VK_PHYSICAL_DEVICE_TYPE_CPU; }
};

// Opens the loader, which nothing touches before. volk's pointers are global, so make instances on one thread, while no
// other is in use.
class Instance {
 public:
  // Throws GpuFailure where there is no loader or no driver.
  explicit Instance(const InstanceOptions& options);
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance();

  [[nodiscard]] VkInstance handle() const { return handle_; }
  [[nodiscard]] bool presents() const { return presents_; }
  // Whether there are validation layers that are older than this version of Vulkan, and would take its extensions for
  // mistakes.
  [[nodiscard]] bool layers_predate(std::uint32_t version) const { return layers_version_ < version; }
  // As --gpu numbers them.
  [[nodiscard]] const std::vector<Gpu>& gpus() const { return gpus_; }

 private:
  void destroy();

  VkInstance handle_ = VK_NULL_HANDLE;
  VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
  bool presents_ = false;
  std::uint32_t layers_version_ = UINT32_MAX;
  std::vector<Gpu> gpus_;
};

// How many warnings and errors the validation layers have reported in this process.
[[nodiscard]] int validation_message_count();

}  // namespace fragplay::vulkan
