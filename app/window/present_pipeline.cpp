#include "window/present_pipeline.h"

#include "present.frag.h"
#include "vulkan/fullscreen.h"
#include "vulkan/objects.h"

namespace fragplay::window {
namespace {

struct PresentConstants {
  Vec2 size;
  VkBool32 encodes_srgb;
};

constexpr std::uint32_t kPresentImages = 2;  // the frame, the overlay

}  // namespace

PresentPipeline::PresentPipeline(const vulkan::Device& device, const Swapchain& swapchain)
    : device_(device),
      swapchain_(swapchain),
      sampler_(vulkan::create_sampler(device, VK_FILTER_LINEAR, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, false)) {
  const VkDescriptorSetLayoutBinding binding{0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, kPresentImages,
                                             VK_SHADER_STAGE_FRAGMENT_BIT};
  const VkDescriptorPoolSize room{binding.descriptorType, kShowsInFlight * kPresentImages};
  set_layout_ = vulkan::create_set_layout(device, {&binding, 1});
  pool_ = vulkan::create_descriptor_pool(device, kShowsInFlight, {&room, 1});
  for (VkDescriptorSet& set : sets_) set = vulkan::allocate_set(device, pool_.get(), set_layout_.get());
  layout_ = vulkan::create_pipeline_layout(device, set_layout_.get(),
                                           {VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof(PresentConstants)});
  pipeline_ = vulkan::create_fullscreen_pipeline(device, kPresentFragment, layout_.get(), swapchain.render_pass());
}

void PresentPipeline::record(VkCommandBuffer commands, std::size_t slot, const Swapchain::Target& target,
                             const vulkan::Image& frame, const vulkan::Image& overlay) const {
  const VkDescriptorImageInfo images[kPresentImages] = {{sampler_.get(), frame.view(), VK_IMAGE_LAYOUT_GENERAL},
                                                        {sampler_.get(), overlay.view(), VK_IMAGE_LAYOUT_GENERAL}};
  const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .dstSet = sets_[slot],
                                   .descriptorCount = kPresentImages,
                                   .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                   .pImageInfo = images};
  vkUpdateDescriptorSets(device_.handle(), 1, &write, 0, nullptr);

  const PresentConstants constants{{static_cast<float>(target.extent.width), static_cast<float>(target.extent.height)},
                                   encodes_srgb(swapchain_.format())};
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_.get());
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_.get(), 0, 1, &sets_[slot], 0, nullptr);
  vkCmdPushConstants(commands, layout_.get(), VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof constants, &constants);
  vulkan::record_fullscreen_pass(commands, swapchain_.render_pass(), target.framebuffer, {{}, target.extent});
}

}  // namespace fragplay::window
