#include "window/present_pipeline.h"

#include "present.frag.h"
#include "vulkan/fullscreen.h"

namespace fragplay::window {
namespace {

struct PresentConstants {
  Vec2 size;
  VkBool32 encodes_srgb;
};

constexpr std::uint32_t kPresentImages = 2;  // the frame, the overlay

}  // namespace

PresentPipeline::PresentPipeline(const vulkan::Device& device, const Swapchain& swapchain)
    : device_(device), swapchain_(swapchain) {
  create_descriptors();
  pipeline_ = vulkan::create_fullscreen_pipeline(device_, kPresentFragment, layout_.get(), swapchain_.render_pass());
}

void PresentPipeline::create_descriptors() {
  sampler_ = vulkan::create(device_, vkCreateSampler, vkDestroySampler,
                            VkSamplerCreateInfo{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                                .magFilter = VK_FILTER_LINEAR,
                                                .minFilter = VK_FILTER_LINEAR,
                                                .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                                .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE},
                            "create a sampler");
  const VkDescriptorSetLayoutBinding binding{0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, kPresentImages,
                                             VK_SHADER_STAGE_FRAGMENT_BIT};
  set_layout_ = vulkan::create(
      device_, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
      VkDescriptorSetLayoutCreateInfo{
          .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1, .pBindings = &binding},
      "create a descriptor layout");
  const VkDescriptorPoolSize room{binding.descriptorType, kPresentImages};
  pool_ = vulkan::create(device_, vkCreateDescriptorPool, vkDestroyDescriptorPool,
                         VkDescriptorPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                    .maxSets = 1,
                                                    .poolSizeCount = 1,
                                                    .pPoolSizes = &room},
                         "create a descriptor pool");
  const VkDescriptorSetAllocateInfo wanted{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = pool_.get(),
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = &set_layout_.get()};
  vulkan::check(vkAllocateDescriptorSets(device_.handle(), &wanted, &set_), "allocate descriptors");
  const VkPushConstantRange constants{VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof(PresentConstants)};
  layout_ = vulkan::create(device_, vkCreatePipelineLayout, vkDestroyPipelineLayout,
                           VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                      .setLayoutCount = 1,
                                                      .pSetLayouts = &set_layout_.get(),
                                                      .pushConstantRangeCount = 1,
                                                      .pPushConstantRanges = &constants},
                           "create a pipeline layout");
}

void PresentPipeline::record(VkCommandBuffer commands, const Swapchain::Target& target, const vulkan::Image& frame,
                             const vulkan::Image& overlay) const {
  const VkDescriptorImageInfo images[kPresentImages] = {{sampler_.get(), frame.view(), VK_IMAGE_LAYOUT_GENERAL},
                                                        {sampler_.get(), overlay.view(), VK_IMAGE_LAYOUT_GENERAL}};
  const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .dstSet = set_,
                                   .descriptorCount = kPresentImages,
                                   .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                   .pImageInfo = images};
  vkUpdateDescriptorSets(device_.handle(), 1, &write, 0, nullptr);

  const PresentConstants constants{{static_cast<float>(target.extent.width), static_cast<float>(target.extent.height)},
                                   encodes_srgb(swapchain_.format())};
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_.get());
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_.get(), 0, 1, &set_, 0, nullptr);
  vkCmdPushConstants(commands, layout_.get(), VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof constants, &constants);
  vulkan::record_fullscreen_pass(commands, swapchain_.render_pass(), target.framebuffer, {{}, target.extent});
}

}  // namespace fragplay::window
