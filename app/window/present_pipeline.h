#pragma once

#include <array>

#include "vulkan/resources.h"
#include "window/swapchain.h"

namespace fragplay::window {

inline constexpr std::uint32_t kShowsInFlight = 2;

// Draws a frame and the overlay into a swapchain image. It is a draw and no blit because a surface need not accept
// transfers, and because a blit to an sRGB image would encode the frame a second time.
class PresentPipeline {
 public:
  PresentPipeline(const vulkan::Device& device, const Swapchain& swapchain);

  // What was last recorded for this `slot`, which is below kShowsInFlight, must have finished.
  void record(VkCommandBuffer commands, std::size_t slot, const Swapchain::Target& target, const vulkan::Image& frame,
              const vulkan::Image& overlay) const;

 private:
  const vulkan::Device& device_;
  const Swapchain& swapchain_;
  vulkan::Owned<VkSampler> sampler_;
  vulkan::Owned<VkDescriptorSetLayout> set_layout_;
  vulkan::Owned<VkDescriptorPool> pool_;
  std::array<VkDescriptorSet, kShowsInFlight> sets_{};
  vulkan::Owned<VkPipelineLayout> layout_;
  vulkan::Owned<VkPipeline> pipeline_;
};

}  // namespace fragplay::window
