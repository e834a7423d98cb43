#include "window/swapchain.h"

#include <GLFW/glfw3.h>

#include <algorithm>

namespace fragplay::window {
namespace {

using vulkan::check;

// Short, so that a hidden window, which may get no images at all, cannot keep the thread from closing.
constexpr std::uint64_t kAcquireNanoseconds = 100'000'000;

template <class Item, class Query, class... Handles>
std::vector<Item> query_list(Query query, Handles... handles) {
  std::uint32_t count = 0;
  check(query(handles..., &count, nullptr), "inspect the window's surface");
  std::vector<Item> items(count);
  check(query(handles..., &count, items.data()), "inspect the window's surface");
  items.resize(count);
  return items;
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
    : device_(device), surface_(nullptr, {&device}), mode_(mode) {
  VkSurfaceKHR surface = VK_NULL_HANDLE;
  check(glfwCreateWindowSurface(device.instance().handle(), window, nullptr, &surface), "draw in the window");
  surface_.reset(surface);

  VkPhysicalDevice gpu = device.gpu().handle;
  VkBool32 supported = VK_FALSE;
  check(vkGetPhysicalDeviceSurfaceSupportKHR(gpu, device.queue_family(), surface, &supported), "draw in the window");
  if (!supported) throw vulkan::GpuFailure(device.gpu().name + " cannot draw in the window");

  format_ = choose_surface_format(query_list<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, gpu, surface));
  const auto modes = query_list<VkPresentModeKHR>(vkGetPhysicalDeviceSurfacePresentModesKHR, gpu, surface);
  if (std::ranges::find(modes, mode) == modes.end()) {
    notify("this GPU lacks present mode " + std::to_string(mode) + "; using 2, which waits for the monitor");
    mode_ = VK_PRESENT_MODE_FIFO_KHR;
  }
  create_render_pass();
}

Swapchain::~Swapchain() {
  if (!device_.abandoned()) vkQueueWaitIdle(device_.lock_queue().handle);
}

void Swapchain::create_render_pass() {
  const VkAttachmentDescription attachment{.format = format_.format,
                                           .samples = VK_SAMPLE_COUNT_1_BIT,
                                           .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                           .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                           .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                           .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                           .initialLayout = VK_IMAGE_LAYOUT_UNDEFINED,
                                           .finalLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
  const VkAttachmentReference colour{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
  const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &colour};
  // Holds the change of layout back until the image has been acquired.
  const VkSubpassDependency after_acquire{.srcSubpass = VK_SUBPASS_EXTERNAL,
                                          .srcStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                          .dstStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                          .dstAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
  render_pass_ = vulkan::create(device_, vkCreateRenderPass, vkDestroyRenderPass,
                                VkRenderPassCreateInfo{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                                       .attachmentCount = 1,
                                                       .pAttachments = &attachment,
                                                       .subpassCount = 1,
                                                       .pSubpasses = &subpass,
                                                       .dependencyCount = 1,
                                                       .pDependencies = &after_acquire},
                                "create a render pass");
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
  return true;
}

Swapchain::Slot Swapchain::create_slot(VkImage image) const {
  Slot slot;
  slot.view = vulkan::create(device_, vkCreateImageView, vkDestroyImageView,
                             VkImageViewCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                                   .image = image,
                                                   .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                                   .format = format_.format,
                                                   .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}},
                             "create a view of the window");
  slot.framebuffer = vulkan::create(device_, vkCreateFramebuffer, vkDestroyFramebuffer,
                                    VkFramebufferCreateInfo{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                            .renderPass = render_pass_.get(),
                                                            .attachmentCount = 1,
                                                            .pAttachments = &slot.view.get(),
                                                            .width = extent_.width,
                                                            .height = extent_.height,
                                                            .layers = 1},
                                    "create a framebuffer");
  slot.drawn = vulkan::create(device_, vkCreateSemaphore, vkDestroySemaphore,
                              VkSemaphoreCreateInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO}, "create a semaphore");
  return slot;
}

std::optional<Swapchain::Target> Swapchain::acquire(Size window, VkSemaphore acquired) {
  if (window != made_for_ && !recreate(window)) return {};
  std::uint32_t index = 0;
  const VkResult result =
      vkAcquireNextImageKHR(device_.handle(), swapchain_.get(), kAcquireNanoseconds, acquired, VK_NULL_HANDLE, &index);
  // A suboptimal image has been acquired all the same, and must be presented.
  if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) made_for_ = {};
  if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_TIMEOUT || result == VK_NOT_READY) return {};
  check(result, "get an image of the window");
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
  if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) made_for_ = {};
  if (result == VK_ERROR_OUT_OF_DATE_KHR) return false;
  check(result, "show a frame");
  return true;
}

}  // namespace fragplay::window
