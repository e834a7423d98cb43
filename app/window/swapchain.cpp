#include "window/swapchain.h"

#include <GLFW/glfw3.h>

#include <algorithm>

#include "vulkan/fullscreen.h"
#include "vulkan/objects.h"

namespace fragplay::window {
namespace {

using vulkan::check;

// Short, so that a hidden window, which may get no images at all, cannot keep the thread from closing.
constexpr double kAcquireSeconds = 0.1;

template <class Item, class Query, class... Handles>
std::vector<Item> query_list(Query query, Handles... handles) {
  return vulkan::enumerate<Item>([&](std::uint32_t* count, Item* items) {
    check(query(handles..., count, items), "inspect the window's surface");
  });
}

}  // namespace

bool encodes_srgb(VkFormat format) {
  return format == VK_FORMAT_B8G8R8A8_SRGB || format == VK_FORMAT_R8G8B8A8_SRGB ||
         format == VK_FORMAT_A8B8G8R8_SRGB_PACK32 || format == VK_FORMAT_B8G8R8_SRGB || format == VK_FORMAT_R8G8B8_SRGB;
}

VkSurfaceFormatKHR choose_surface_format(std::span<const VkSurfaceFormatKHR> formats) {
  const auto merit = [](const VkSurfaceFormatKHR& candidate) {
    const VkFormat format = candidate.format;
    if (candidate.colorSpace != VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) return 0;
    if (format == VK_FORMAT_B8G8R8A8_UNORM || format == VK_FORMAT_R8G8B8A8_UNORM) return 4;
    if (format == VK_FORMAT_A2R10G10B10_UNORM_PACK32 || format == VK_FORMAT_A2B10G10R10_UNORM_PACK32) return 3;
    return encodes_srgb(format) ? 2 : 1;
  };
  if (formats.empty()) throw vulkan::GpuFailure("Vulkan offers no format for the window");
  return *std::ranges::max_element(formats, {}, merit);
}

void Swapchain::SurfaceDeleter::operator()(VkSurfaceKHR surface) const {
  if (!device->abandoned()) vkDestroySurfaceKHR(device->instance().handle(), surface, nullptr);
}

Swapchain::Swapchain(vulkan::Device& device, GLFWwindow* window, VkPresentModeKHR mode, const Notify& notify)
    : device_(device), surface_(nullptr, {&device}), mode_(mode), image_is_free_(device) {
  VkSurfaceKHR surface = VK_NULL_HANDLE;
  check(glfwCreateWindowSurface(device.instance().handle(), window, nullptr, &surface), "draw in the window");
  surface_.reset(surface);

  VkPhysicalDevice gpu = device.gpu().handle;
  VkBool32 supported = VK_FALSE;
  check(vkGetPhysicalDeviceSurfaceSupportKHR(gpu, device.queue_family(), surface, &supported), "draw in the window");
  if (!supported) throw vulkan::GpuFailure(device.gpu().name + " cannot draw in the window");

  format_ = choose_surface_format(query_list<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, gpu, surface));
  const auto modes = query_list<VkPresentModeKHR>(vkGetPhysicalDeviceSurfacePresentModesKHR, gpu, surface);
  if (!std::ranges::contains(modes, mode)) {
    notify("this GPU lacks present mode " + std::to_string(mode) + "; using 2, which waits for the monitor");
    mode_ = VK_PRESENT_MODE_FIFO_KHR;
  }
  render_pass_ = vulkan::create_render_pass(device, format_.format, vulkan::Attachment::window);
}

void Swapchain::wait_until_idle() {
  if (!device_.abandoned()) vkQueueWaitIdle(device_.lock_queue().handle);
}

bool Swapchain::recreate(Size window) {
  check(vkQueueWaitIdle(device_.lock_queue().handle), "finish presenting");
  VkSurfaceCapabilitiesKHR can{};
  check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device_.gpu().handle, surface_.get(), &can), "measure the window");
  VkExtent2D extent = can.currentExtent;
  if (extent.width == UINT32_MAX) {
    extent = {std::clamp<std::uint32_t>(window.width, can.minImageExtent.width, can.maxImageExtent.width),
              std::clamp<std::uint32_t>(window.height, can.minImageExtent.height, can.maxImageExtent.height)};
  }
  if (extent.width == 0 || extent.height == 0) return false;  // minimised

  const bool upright = (can.supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR) != 0;
  const VkCompositeAlphaFlagsKHR alphas = can.supportedCompositeAlpha;
  auto fresh = vulkan::create(
      device_, vkCreateSwapchainKHR, vkDestroySwapchainKHR,
      VkSwapchainCreateInfoKHR{
          .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
          .surface = surface_.get(),
          .minImageCount = std::clamp(3U, can.minImageCount, can.maxImageCount ? can.maxImageCount : UINT32_MAX),
          .imageFormat = format_.format,
          .imageColorSpace = format_.colorSpace,
          .imageExtent = extent,
          .imageArrayLayers = 1,
          .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
          .preTransform = upright ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR : can.currentTransform,
          .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(alphas & (0 - alphas)),  // opaque comes first
          .presentMode = mode_,
          .clipped = VK_TRUE,
          .oldSwapchain = swapchain_.get()},
      "create a swapchain");
  slots_.clear();
  swapchain_ = std::move(fresh);
  extent_ = extent;
  for (VkImage image : query_list<VkImage>(vkGetSwapchainImagesKHR, device_.handle(), swapchain_.get())) {
    slots_.push_back(create_slot(image));
  }
  made_for_ = window;
  has_been_optimal_ = false;
  return true;
}

Swapchain::Slot Swapchain::create_slot(VkImage image) const {
  Slot slot;
  slot.view = vulkan::create_view(device_, image, VK_IMAGE_VIEW_TYPE_2D, format_.format,
                                  {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1});
  slot.framebuffer = vulkan::create_framebuffer(device_, render_pass_.get(), slot.view.get(), extent_);
  slot.drawn = vulkan::create_semaphore(device_);
  return slot;
}

bool Swapchain::still_fits(VkResult result, const char* action) {
  // Some surfaces, such as those of a turned screen, find every swapchain suboptimal: another would be no better.
  if (result == VK_ERROR_OUT_OF_DATE_KHR || (result == VK_SUBOPTIMAL_KHR && has_been_optimal_)) made_for_ = {};
  if (result == VK_ERROR_OUT_OF_DATE_KHR) return false;
  check(result, action);
  return true;
}

std::optional<Swapchain::Target> Swapchain::acquire(Size window) {
  if (!acquired_) {
    if (window != made_for_ && !recreate(window)) return {};
    image_is_free_.arm([&](VkFence fence) {
      std::uint32_t index = 0;
      constexpr auto kNanoseconds = static_cast<std::uint64_t>(kAcquireSeconds * 1e9);
      const VkResult result =
          vkAcquireNextImageKHR(device_.handle(), swapchain_.get(), kNanoseconds, VK_NULL_HANDLE, fence, &index);
      // A suboptimal image has been acquired all the same, and must be presented.
      if (still_fits(result, "get an image of the window") && result != VK_TIMEOUT && result != VK_NOT_READY) {
        acquired_ = index;
      }
      return acquired_.has_value();
    });
  }
  if (!acquired_ || !image_is_free_.wait_for(kAcquireSeconds)) return {};
  const std::uint32_t index = *std::exchange(acquired_, {});
  return Target{index, slots_[index].framebuffer.get(), extent_, slots_[index].drawn.get()};
}

bool Swapchain::present(const Target& target) {
  const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                              .waitSemaphoreCount = 1,
                              .pWaitSemaphores = &target.drawn,
                              .swapchainCount = 1,
                              .pSwapchains = &swapchain_.get(),
                              .pImageIndices = &target.index};
  const VkResult result = vkQueuePresentKHR(device_.lock_queue().handle, &info);
  has_been_optimal_ = has_been_optimal_ || result == VK_SUCCESS;
  return still_fits(result, "show a frame");
}

}  // namespace fragplay::window
