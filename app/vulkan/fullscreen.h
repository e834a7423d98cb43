#pragma once

#include <span>

#include "vulkan/device.h"

// Running a fragment shader once for each pixel of a rectangle.
namespace fragplay::vulkan {

enum class Attachment : std::uint8_t {
  texture,  // keeps the texels that are not drawn, and stays in the general layout
  window,   // is overwritten once it has been acquired, at the colour output stage, and is then ready to be presented
};

// One subpass that draws into one attachment.
[[nodiscard]] Owned<VkRenderPass> create_render_pass(const Device& device, VkFormat format, Attachment kind);
[[nodiscard]] Owned<VkFramebuffer> create_framebuffer(const Device& device, VkRenderPass pass, VkImageView view,
                                                      VkExtent2D extent);

// It does not blend. The shader gets FragCoord and no other input.
[[nodiscard]] Owned<VkPipeline> create_fullscreen_pipeline(const Device& device,
                                                           std::span<const std::uint32_t> fragment_module,
                                                           VkPipelineLayout layout, VkRenderPass pass);

// A whole render pass over `area`. The pipeline and what it reads are bound already.
void record_fullscreen_pass(VkCommandBuffer commands, VkRenderPass pass, VkFramebuffer framebuffer, VkRect2D area);

}  // namespace fragplay::vulkan
