#include "window/vulkan_presenter.h"

#include <cstring>
#include <optional>
#include <utility>

#include "vulkan/objects.h"
#include "vulkan/vulkan_renderer.h"
#include "window/present_pipeline.h"

namespace fragplay::window {
namespace {

// A show() waits only a moment for the GPU, so that the renderer's thread stays free to find out why it is late.
constexpr double kMomentSeconds = 0.1;

// What one show() uses until the GPU has run it.
struct ShowSlot {
  explicit ShowSlot(vulkan::Device& device) : commands(device), done(device) {}

  std::shared_ptr<const vulkan::Image> frame, overlay;
  std::optional<vulkan::HostBuffer> staging;
  vulkan::CommandBuffer commands;
  vulkan::Fence done;  // last, so that it waits before anything else is destroyed
};

// All that depends on the window's surface, and is lost with it.
struct SurfaceObjects {
  SurfaceObjects(vulkan::Device& device, GLFWwindow* window, VkPresentModeKHR mode, const Notify& notify)
      : swapchain(device, window, mode, notify), pipeline(device, swapchain) {}

  ~SurfaceObjects() { swapchain.wait_until_idle(); }

  Swapchain swapchain;
  PresentPipeline pipeline;
};

class VulkanPresenter : public Presenter {
 public:
  VulkanPresenter(std::shared_ptr<vulkan::Device> device, GLFWwindow* window, FramePacer& pacer, VkPresentModeKHR mode,
                  Notify notify)
      : device_(std::move(device)),
        window_(window),
        pacer_(pacer),
        mode_(mode),
        notify_(std::move(notify)),
        clear_(device_, {.layout = {.size = {1, 1}}}),
        slots_{ShowSlot(*device_), ShowSlot(*device_)} {
    create_surface();
  }

  void take(Renderer& /*renderer*/, const Texture* frame) override {
    frame_ = frame ? vulkan::image_of(*frame) : nullptr;
  }

  bool show(const std::shared_ptr<const Layer>& overlay, Size window) override {
    if (!slots_[slot_].done.wait_for(kMomentSeconds) || !is_wanted()) return false;
    try {
      if (!surface_) create_surface();
      const bool shown = draw(overlay, window);
      just_lost_surface_ = false;
      return shown;
    } catch (const vulkan::SurfaceLost&) {
      pacer_.release();
      if (std::exchange(just_lost_surface_, true)) throw;
      surface_.reset();
      return false;
    }
  }

 private:
  // The other present modes ask for no pace.
  bool is_wanted() {
    const bool paced = (surface_ && surface_->swapchain.waits_for_monitor()) || pacer_.window_is_hidden();
    return !paced || pacer_.wait_for(kMomentSeconds);
  }

  void create_surface() { surface_.emplace(*device_, window_, mode_, notify_); }

  bool draw(const std::shared_ptr<const Layer>& overlay, Size window) {
    const auto target = surface_->swapchain.acquire(window);
    if (!target) return false;

    ShowSlot& slot = slots_[slot_];
    VkCommandBuffer commands = slot.commands.get();
    slot.commands.begin();
    if (!std::exchange(shown_before_, true)) clear_.record_first_use(commands);
    if (!overlay->empty() && (overlay != uploaded_ || !overlay_fits(window))) record_upload(slot, *overlay, window);
    uploaded_ = overlay;
    slot.frame = frame_;
    slot.overlay = overlay_;
    vulkan::record_barrier(commands);
    surface_->pipeline.record(commands, slot_, *target, frame_ ? *frame_ : clear_,
                              overlay->empty() ? clear_ : *overlay_);
    slot.commands.end();
    slot.done.submit(commands, target->drawn);
    slot_ = (slot_ + 1) % slots_.size();
    pacer_.expect_frame(window_);
    const bool shown = surface_->swapchain.present(*target);
    if (!shown) pacer_.release();
    return shown;
  }

  [[nodiscard]] bool overlay_fits(Size window) const { return overlay_ && overlay_->spec().layout.size == window; }

  void record_upload(ShowSlot& slot, const Layer& layer, Size window) {
    VkCommandBuffer commands = slot.commands.get();
    const std::size_t bytes = sizeof(std::uint32_t) * window.area();
    if (!slot.staging || slot.staging->bytes().size() != bytes) slot.staging.emplace(*device_, bytes);
    if (overlay_fits(window)) {
      vulkan::record_barrier(commands);  // The show before may still be reading it.
      overlay_->record_clear(commands);
    } else {
      overlay_ = std::make_shared<vulkan::Image>(device_, TextureSpec{.layout = {.size = window}});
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
        std::memcpy(&slot.staging->bytes()[filled], &patch.pixels[y * patch.size.width], row_bytes);
      }
      vkCmdCopyBufferToImage(commands, slot.staging->handle(), overlay_->handle(), vulkan::kDestinationLayout, 1,
                             &region);
    }
  }

  std::shared_ptr<vulkan::Device> device_;
  GLFWwindow* window_;
  FramePacer& pacer_;
  VkPresentModeKHR mode_;
  Notify notify_;
  std::shared_ptr<const vulkan::Image> frame_;
  vulkan::Image clear_;  // stands for no frame, and for no overlay
  std::shared_ptr<const vulkan::Image> overlay_;
  std::shared_ptr<const Layer> uploaded_;
  std::optional<SurfaceObjects> surface_;
  std::array<ShowSlot, kShowsInFlight> slots_;  // after all that they use
  std::size_t slot_ = 0;
  bool just_lost_surface_ = false;
  bool shown_before_ = false;
};

}  // namespace

std::unique_ptr<Presenter> create_vulkan_presenter(std::shared_ptr<vulkan::Device> device, GLFWwindow* window,
                                                   FramePacer& pacer, VkPresentModeKHR mode, const Notify& notify) {
  return std::make_unique<VulkanPresenter>(std::move(device), window, pacer, mode, notify);
}

}  // namespace fragplay::window
