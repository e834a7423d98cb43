#include "window/vulkan_presenter.h"

#include <cstring>
#include <optional>
#include <utility>

#include "vulkan/vulkan_renderer.h"
#include "window/present_pipeline.h"

namespace fragplay::window {
namespace {

constexpr std::uint64_t kPresentNanoseconds = 20'000'000'000;

class VulkanPresenter : public Presenter {
 public:
  VulkanPresenter(std::shared_ptr<vulkan::Device> device, GLFWwindow* window, int present_mode, const Notify& notify)
      : device_(std::move(device)),
        clear_(device_, {.layout = {.size = {1, 1}}}),
        acquired_(vulkan::create(*device_, vkCreateSemaphore, vkDestroySemaphore,
                                 VkSemaphoreCreateInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO}, "create a semaphore")),
        done_(vulkan::create_fence(*device_)),
        pool_(vulkan::create(*device_, vkCreateCommandPool, vkDestroyCommandPool,
                             VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                                     .queueFamilyIndex = device_->queue_family()},
                             "create a command pool")),
        swapchain_(*device_, window, static_cast<VkPresentModeKHR>(present_mode), notify),
        pipeline_(*device_, swapchain_) {
    const VkCommandBufferAllocateInfo wanted{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_.get(), .commandBufferCount = 1};
    vulkan::check(vkAllocateCommandBuffers(device_->handle(), &wanted, &commands_), "allocate a command buffer");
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
    const auto target = swapchain_.acquire(window, acquired_.get());
    if (!target) return false;

    vulkan::check(vkResetCommandPool(device_->handle(), pool_.get(), 0), "reset commands");
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    vulkan::check(vkBeginCommandBuffer(commands_, &begin), "record commands");
    if (!std::exchange(shown_before_, true)) {
      clear_.record_first_use(commands_);
      record_clear(clear_);
    }
    if (!overlay->empty() && overlay != uploaded_) record_upload(*overlay, window);
    uploaded_ = overlay;
    vulkan::record_barrier(commands_);
    pipeline_.record(commands_, *target, frame_ ? *frame_ : clear_, overlay->empty() ? clear_ : *overlay_);
    vulkan::check(vkEndCommandBuffer(commands_), "record commands");

    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkSubmitInfo submit{
        VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 1, &acquired_.get(), &stage, 1, &commands_, 1, &target->drawn};
    vulkan::check(vkQueueSubmit(device_->lock_queue().handle, 1, &submit, done_.get()), "draw in the window");
    submitted_ = true;
    return swapchain_.present(*target);
  }

 private:
  // One show() is in flight at most, so one of each thing that it uses is enough.
  void wait_for_last_show() {
    if (!submitted_) return;
    const VkResult result = vkWaitForFences(device_->handle(), 1, &done_.get(), VK_TRUE, kPresentNanoseconds);
    if (result == VK_TIMEOUT) throw vulkan::GpuFailure("the GPU has stopped drawing in the window");
    submitted_ = false;
    vulkan::check(result, "draw in the window");
    vulkan::check(vkResetFences(device_->handle(), 1, &done_.get()), "reset a fence");
  }

  void record_clear(const vulkan::Image& image) const {
    const VkClearColorValue nothing{};
    const VkImageSubresourceRange whole = image.whole();
    const vulkan::InLayout writing(commands_, image, vulkan::kDestinationLayout);
    vkCmdClearColorImage(commands_, image.handle(), vulkan::kDestinationLayout, &nothing, 1, &whole);
  }

  void record_upload(const Layer& layer, Size window) {
    if (!overlay_ || overlay_->spec().layout.size != window) {
      staging_.emplace(*device_, 4 * window.area());
      overlay_.emplace(device_, TextureSpec{.layout = {.size = window}});
      overlay_->record_first_use(commands_);
    }
    record_clear(*overlay_);
    const vulkan::InLayout writing(commands_, *overlay_, vulkan::kDestinationLayout);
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
      vkCmdCopyBufferToImage(commands_, staging_->handle(), overlay_->handle(), vulkan::kDestinationLayout, 1, &region);
    }
  }

  std::shared_ptr<vulkan::Device> device_;
  std::shared_ptr<const vulkan::Image> frame_;
  vulkan::Image clear_;  // stands for no frame, and for no overlay
  std::optional<vulkan::Image> overlay_;
  std::optional<vulkan::HostBuffer> staging_;
  std::shared_ptr<const Layer> uploaded_;
  vulkan::Owned<VkSemaphore> acquired_;
  vulkan::Owned<VkFence> done_;
  vulkan::Owned<VkCommandPool> pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  Swapchain swapchain_;
  PresentPipeline pipeline_;
  bool submitted_ = false;
  bool shown_before_ = false;
};

}  // namespace

std::unique_ptr<Presenter> create_vulkan_presenter(std::shared_ptr<vulkan::Device> device, GLFWwindow* window,
                                                   int present_mode, const Notify& notify) {
  return std::make_unique<VulkanPresenter>(std::move(device), window, present_mode, notify);
}

}  // namespace fragplay::window
