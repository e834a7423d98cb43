#pragma once

#include "vulkan/device.h"

namespace fragplay::vulkan {

// A fence that does not die before the work that it guards has ended.
class Fence {
 public:
  explicit Fence(Device& device);
  Fence(const Fence&) = delete;
  Fence& operator=(const Fence&) = delete;
  ~Fence();

  // Calls `start` with the fence, which must not be pending. It returns whether the fence will come.
  template <class Start>
  void arm(const Start& start) {
    check(vkResetFences(device_.handle(), 1, &fence_.get()), "reset a fence");
    pending_ = start(fence_.get());
  }
  // Gives the queue `commands`, which may be null. The fence comes, and so does any `signal`, when all that the queue
  // has by now is done.
  void submit(VkCommandBuffer commands, VkSemaphore signal = VK_NULL_HANDLE);

  // From when it is armed until a wait has seen it come.
  [[nodiscard]] bool pending() const { return pending_; }
  // False if it is still pending after that long.
  [[nodiscard]] bool wait_for(double seconds);
  // Throws Cancelled.
  void wait(const std::atomic<bool>& cancelled);

 private:
  Device& device_;
  Owned<VkFence> fence_;
  bool pending_ = false;
};

}  // namespace fragplay::vulkan
