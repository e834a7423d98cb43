#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/size.h"
#include "vulkan/fence.h"

struct GLFWwindow;

namespace fragplay::window {

// Whether writing to this format encodes to sRGB.
[[nodiscard]] bool encodes_srgb(VkFormat format);
// One that stores values as they are written, if the surface has such.
[[nodiscard]] VkSurfaceFormatKHR choose_surface_format(std::span<const VkSurfaceFormatKHR> formats);

// A window's surface and its images, made anew whenever they no longer fit it. Any call may throw GpuFailure,
// and after SurfaceLost it is only good for destroying.
class Swapchain {
 public:
  struct Target {
    std::uint32_t index = 0;
    VkFramebuffer framebuffer = VK_NULL_HANDLE;
    VkExtent2D extent{};
    VkSemaphore drawn = VK_NULL_HANDLE;  // signal this for present()
  };

  // Takes FIFO, and tells `notify`, where the surface lacks `mode`.
  Swapchain(vulkan::Device& device, GLFWwindow* window, VkPresentModeKHR mode, const Notify& notify);
  Swapchain(const Swapchain&) = delete;
  Swapchain& operator=(const Swapchain&) = delete;

  // Call this before destroying it, or anything that draws into it.
  void wait_until_idle();

  [[nodiscard]] VkFormat format() const { return format_.format; }
  // One subpass that overwrites a target.
  [[nodiscard]] VkRenderPass render_pass() const { return render_pass_.get(); }

  // Empty if no image is free just now. The wait for it is here, on the host: in the queue, a screen that is locked or
  // asleep would hold up the frames behind it, which would then seem stuck.
  [[nodiscard]] std::optional<Target> acquire(Size window);
  // False if the image no longer fitted the window.
  bool present(const Target& target);

  [[nodiscard]] bool waits_for_monitor() const {
    return mode_ == VK_PRESENT_MODE_FIFO_KHR || mode_ == VK_PRESENT_MODE_FIFO_RELAXED_KHR;
  }

 private:
  struct SurfaceDeleter {
    const vulkan::Device* device;
    void operator()(VkSurfaceKHR surface) const;
  };
  struct Slot {
    vulkan::Owned<VkImageView> view;
    vulkan::Owned<VkFramebuffer> framebuffer;
    // One for each image: only acquiring that image again proves that its presentation has done with the semaphore.
    vulkan::Owned<VkSemaphore> drawn;
  };

  [[nodiscard]] bool recreate(Size window);
  [[nodiscard]] Slot create_slot(VkImage image) const;
  // Takes note of what acquiring or presenting says about the swapchain. False if that has failed for being out of
  // date.
  bool still_fits(VkResult result, const char* action);

  vulkan::Device& device_;
  std::unique_ptr<VkSurfaceKHR_T, SurfaceDeleter> surface_;
  VkSurfaceFormatKHR format_{};
  VkPresentModeKHR mode_;
  vulkan::Owned<VkRenderPass> render_pass_;
  vulkan::Owned<VkSwapchainKHR> swapchain_;
  std::vector<Slot> slots_;
  vulkan::Fence image_is_free_;
  std::optional<std::uint32_t> acquired_;  // until it is free
  VkExtent2D extent_{};
  Size made_for_;                  // the window's size then; empty once the swapchain is out of date
  bool has_been_optimal_ = false;  // whether this swapchain has presented an image without a remark
};

}  // namespace fragplay::window
