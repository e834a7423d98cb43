#pragma once

#include <span>

#include "vulkan/device.h"

// Running a fragment shader once for each pixel of a rectangle.
namespace fragplay::vulkan {

// For subpass 0 of `pass`, with one colour attachment and no blending. The shader gets FragCoord and no other input.
[[nodiscard]] Owned<VkPipeline> create_fullscreen_pipeline(const Device& device,
                                                           std::span<const std::uint32_t> fragment_module,
                                                           VkPipelineLayout layout, VkRenderPass pass);

// A whole render pass over `area`. The pipeline and what it reads are bound already.
void record_fullscreen_pass(VkCommandBuffer commands, VkRenderPass pass, VkFramebuffer framebuffer, VkRect2D area);

}  // namespace fragplay::vulkan
