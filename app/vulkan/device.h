#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "vulkan/instance.h"

namespace fragplay::vulkan {

// A logical device with one queue, which renderers and a presenter share. Any thread may use it.
class Device {
 public:
  // Throws GpuFailure.
  Device(std::shared_ptr<Instance> instance, const Gpu& gpu);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  [[nodiscard]] VkDevice handle() const { return handle_; }
  [[nodiscard]] const Instance& instance() const { return *instance_; }
  [[nodiscard]] const Gpu& gpu() const { return gpu_; }
  [[nodiscard]] std::uint32_t queue_family() const { return *gpu_.queue_family; }
  [[nodiscard]] const VkPhysicalDeviceLimits& limits() const { return limits_; }
  // The SPIR-V extension by which compute shaders take derivatives here. Null if they cannot.
  [[nodiscard]] const char* compute_derivatives() const { return compute_derivatives_; }
  // Whether a fetch outside a texture gives zero by itself.
  [[nodiscard]] bool has_robust_fetches() const { return robust_fetches_; }
  // Whether a fragment shader can demote a pixel to a helper invocation.
  [[nodiscard]] bool demotes() const { return demotes_; }
  [[nodiscard]] bool terminates() const { return terminates_; }
  // Whether a fragment shader may write to a storage image.
  [[nodiscard]] bool stores_in_fragments() const { return stores_in_fragments_; }
  [[nodiscard]] bool supports(VkFormat format, VkFormatFeatureFlags features) const;

  // Hold one for each vkQueueSubmit, vkQueuePresentKHR and vkQueueWaitIdle.
  struct LockedQueue {
    std::unique_lock<std::mutex> lock;
    VkQueue handle;
  };
  [[nodiscard]] LockedQueue lock_queue() { return {std::unique_lock(queue_mutex_), queue_}; }

  // Memory that has the `needed` properties, and the `wished` ones where there is such.
  [[nodiscard]] VkDeviceMemory allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags needed,
                                        VkMemoryPropertyFlags wished) const;

  // Waits a short while for a fence before what it guards is destroyed. If it does not come, the device is abandoned.
  void await_or_abandon(VkFence fence);
  // A stuck device cannot be destroyed, nor can anything that it may be using: from here on, all of that is leaked.
  void abandon();
  [[nodiscard]] bool abandoned() const { return abandoned_; }

 private:
  std::shared_ptr<Instance> instance_;
  Gpu gpu_;
  VkPhysicalDeviceLimits limits_{};
  VkPhysicalDeviceMemoryProperties memory_{};
  const char* compute_derivatives_ = nullptr;
  bool robust_fetches_ = false;
  bool demotes_ = false;
  bool terminates_ = false;
  bool stores_in_fragments_ = false;
  VkDevice handle_ = VK_NULL_HANDLE;
  VkQueue queue_ = VK_NULL_HANDLE;
  std::mutex queue_mutex_;
  std::atomic<bool> abandoned_{false};
};

// Owns one object of a device, which must outlive it:
//   Owned<VkFence> fence(device, vkDestroyFence);
//   check(vkCreateFence(device.handle(), &info, nullptr, fence.put()), "create a fence");
template <class Handle>
class Owned {
 public:
  using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

  Owned() = default;
  Owned(const Device& device, Destroy destroy) : device_(&device), destroy_(destroy) {}
  Owned(Owned&& other) noexcept { swap(other); }
  Owned& operator=(Owned&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Owned() {
    if (handle_ && !device_->abandoned()) destroy_(device_->handle(), handle_, nullptr);
  }

  [[nodiscard]] Handle* put() { return &handle_; }
  [[nodiscard]] const Handle& get() const { return handle_; }

 private:
  void swap(Owned& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(destroy_, other.destroy_);
    std::swap(handle_, other.handle_);
  }

  const Device* device_ = nullptr;
  Destroy destroy_ = nullptr;
  Handle handle_ = VK_NULL_HANDLE;
};

// The same in one step: create(device, vkCreateFence, vkDestroyFence, VkFenceCreateInfo{...}, "create a fence").
template <class Info, class Handle>
[[nodiscard]] Owned<Handle> create(const Device& device,
                                   VkResult(VKAPI_PTR* make)(VkDevice, const Info*, const VkAllocationCallbacks*,
                                                             Handle*),
                                   typename Owned<Handle>::Destroy destroy, const Info& info, const char* action) {
  Handle handle = VK_NULL_HANDLE;
  check(make(device.handle(), &info, nullptr, &handle), action);
  Owned<Handle> owned(device, destroy);
  *owned.put() = handle;
  return owned;
}

}  // namespace fragplay::vulkan
