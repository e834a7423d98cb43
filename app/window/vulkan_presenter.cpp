#include "window/vulkan_presenter.h"

#include <cstring>
#include <optional>
#include <utility>

#include "vulkan/objects.h"
#include "vulkan/vulkan_renderer.h"
#include "window/present_pipeline.h"

namespace fragplay::window {
namespace {

// Long, since a screen that is locked or asleep may be slow to give an image back.
constexpr std::uint64_t kPresentNanoseconds = 20'000'000'000;

// All that depends on the window's surface, and is lost with it.
struct SurfaceObjects {
  SurfaceObjects(vulkan::Device& device, GLFWwindow* window, VkPresentModeKHR mode, const Notify& notify)
      : swapchain(device, window, mode, notify), pipeline(device, swapchain) {}

  Swapchain swapchain;
  PresentPipeline pipeline;
};

class VulkanPresenter : public Presenter {
 public:
  VulkanPresenter(std::shared_ptr<vulkan::Device> device, GLFWwindow* window, VkPresentModeKHR mode, Notify notify)
      : device_(std::move(device)),
        window_(window),
        mode_(mode),
        notify_(std::move(notify)),
        clear_(device_, {.layout = {.size = {1, 1}}}),
        acquired_(vulkan::create_semaphore(*device_)),
        done_(vulkan::create_fence(*device_)),
        commands_(*device_) {
    create_surface();
  }

  ~VulkanPresenter() override {
    if (submitted_) device_->await_or_abandon(done_.get());
  }

  void take(Renderer& /*renderer*/, const Texture* frame) override {
    wait_for_last_show();
    frame_ = frame ? vulkan::image_of(*frame) : nullptr;
  }

  bool show(const std::shared_ptr<const Layer>& overlay, Size window) override {
    wait_for_last_show();
    try {
      if (!surface_) create_surface();
      const bool shown = draw(overlay, window);
      just_lost_surface_ = false;
      return shown;
    } catch (const vulkan::SurfaceLost&) {
      if (std::exchange(just_lost_surface_, true)) throw;
      wait_for_last_show();
      surface_.reset();
      return false;
    }
  }

 private:
  void create_surface() { surface_.emplace(*device_, window_, mode_, notify_); }

  bool draw(const std::shared_ptr<const Layer>& overlay, Size window) {
    const auto target = surface_->swapchain.acquire(window, acquired_.get());
    if (!target) return false;

    VkCommandBuffer commands = commands_.get();
    commands_.begin();
    if (!std::exchange(shown_before_, true)) clear_.record_first_use(commands);
    if (!overlay->empty() && (overlay != uploaded_ || !overlay_fits(window))) record_upload(*overlay, window);
    uploaded_ = overlay;
    vulkan::record_barrier(commands);
    surface_->pipeline.record(commands, *target, frame_ ? *frame_ : clear_, overlay->empty() ? clear_ : *overlay_);
    commands_.end();

    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                              .waitSemaphoreCount = 1,
                              .pWaitSemaphores = &acquired_.get(),
                              .pWaitDstStageMask = &stage,
                              .commandBufferCount = 1,
                              .pCommandBuffers = &commands,
                              .signalSemaphoreCount = 1,
                              .pSignalSemaphores = &target->drawn};
    vulkan::check(vkQueueSubmit(device_->lock_queue().handle, 1, &submit, done_.get()), "draw in the window");
    submitted_ = true;
    return surface_->swapchain.present(*target);
  }

  // One show() is in flight at most, so one of each thing that it uses is enough.
  void wait_for_last_show() {
    if (!submitted_) return;
    const VkResult result = vkWaitForFences(device_->handle(), 1, &done_.get(), VK_TRUE, kPresentNanoseconds);
    if (result == VK_TIMEOUT) throw vulkan::GpuFailure("the GPU has stopped drawing in the window");
    submitted_ = false;
    vulkan::check(result, "draw in the window");
    vulkan::check(vkResetFences(device_->handle(), 1, &done_.get()), "reset a fence");
  }

  [[nodiscard]] bool overlay_fits(Size window) const { return overlay_ && overlay_->spec().layout.size == window; }

  void record_upload(const Layer& layer, Size window) {
    VkCommandBuffer commands = commands_.get();
    if (overlay_fits(window)) {
      overlay_->record_clear(commands);
    } else {
      staging_.emplace(*device_, sizeof(std::uint32_t) * window.area());
      overlay_.emplace(device_, TextureSpec{.layout = {.size = window}});
      overlay_->record_first_use(commands);
    }
    const vulkan::InLayout writing(commands, *overlay_, vulkan::kDestinationLayout);
    std::size_t filled = 0;  // Patches do not overlap, so what is visible of them fits.
    for (const Patch& patch : layer) {
      const Size visible = visible_size(patch, window);
      if (visible.area() == 0) continue;
      const VkBufferImageCopy region{
          .bufferOffset = filled,
          .imageSubresource = overlay_->level(0),
          .imageOffset = {patch.x, patch.y, 0},
          .imageExtent = {static_cast<std::uint32_t>(visible.width), static_cast<std::uint32_t>(visible.height), 1}};
      const std::size_t row_bytes = sizeof(std::uint32_t) * visible.width;
      for (std::size_t y = 0; y < region.imageExtent.height; ++y, filled += row_bytes) {
        std::memcpy(&staging_->bytes()[filled], &patch.pixels[y * patch.size.width], row_bytes);
      }
      vkCmdCopyBufferToImage(commands, staging_->handle(), overlay_->handle(), vulkan::kDestinationLayout, 1, &region);
    }
  }

  std::shared_ptr<vulkan::Device> device_;
  GLFWwindow* window_;
  VkPresentModeKHR mode_;
  Notify notify_;
  std::shared_ptr<const vulkan::Image> frame_;
  vulkan::Image clear_;  // stands for no frame, and for no overlay
  std::optional<vulkan::Image> overlay_;
  std::optional<vulkan::HostBuffer> staging_;
  std::shared_ptr<const Layer> uploaded_;
  vulkan::Owned<VkSemaphore> acquired_;
  vulkan::Owned<VkFence> done_;
  vulkan::CommandBuffer commands_;
  std::optional<SurfaceObjects> surface_;
  bool just_lost_surface_ = false;
  bool submitted_ = false;
  bool shown_before_ = false;
};

}  // namespace

std::unique_ptr<Presenter> create_vulkan_presenter(std::shared_ptr<vulkan::Device> device, GLFWwindow* window,
                                                   VkPresentModeKHR mode, const Notify& notify) {
  return std::make_unique<VulkanPresenter>(std::move(device), window, mode, notify);
}

}  // namespace fragplay::window
