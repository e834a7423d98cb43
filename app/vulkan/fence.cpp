#include "vulkan/fence.h"

#include "playback/renderer.h"
#include "vulkan/objects.h"

namespace fragplay::vulkan {

Fence::Fence(Device& device) : device_(device), fence_(create_fence(device)) {}

Fence::~Fence() {
  if (pending_) device_.await_or_abandon(fence_.get());
}

void Fence::submit(VkCommandBuffer commands, VkSemaphore signal) {
  const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                          .commandBufferCount = commands ? 1U : 0U,
                          .pCommandBuffers = &commands,
                          .signalSemaphoreCount = signal ? 1U : 0U,
                          .pSignalSemaphores = &signal};
  arm([&](VkFence fence) {
    check(vkQueueSubmit(device_.lock_queue().handle, 1, &info, fence), "draw");
    return true;
  });
}

bool Fence::wait_for(double seconds) {
  if (!pending_) return true;
  const auto nanoseconds = static_cast<std::uint64_t>(seconds * 1e9);
  const VkResult result = vkWaitForFences(device_.handle(), 1, &fence_.get(), VK_TRUE, nanoseconds);
  check(result, "finish drawing");
  pending_ = result == VK_TIMEOUT;
  return !pending_;
}

void Fence::wait(const std::atomic<bool>& cancelled) {
  constexpr double kPollSeconds = 0.02;
  while (pending_) {
    if (cancelled) throw Cancelled();
    static_cast<void>(wait_for(kPollSeconds));
  }
}

}  // namespace fragplay::vulkan
