#include "vulkan/objects.h"

namespace fragplay::vulkan {

Owned<VkFence> create_fence(const Device& device) {
  const VkFenceCreateInfo info{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  return create(device, vkCreateFence, vkDestroyFence, info, "create a fence");
}

Owned<VkSemaphore> create_semaphore(const Device& device) {
  const VkSemaphoreCreateInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
  return create(device, vkCreateSemaphore, vkDestroySemaphore, info, "create a semaphore");
}

Owned<VkShaderModule> create_shader(const Device& device, std::span<const std::uint32_t> module) {
  const VkShaderModuleCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = module.size_bytes(), .pCode = module.data()};
  return create(device, vkCreateShaderModule, vkDestroyShaderModule, info, "load the shader");
}

Owned<VkImageView> create_view(const Device& device, VkImage image, VkImageViewType type, VkFormat format,
                               const VkImageSubresourceRange& range) {
  const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                   .image = image,
                                   .viewType = type,
                                   .format = format,
                                   .subresourceRange = range};
  return create(device, vkCreateImageView, vkDestroyImageView, info, "create an image's view");
}

Owned<VkSampler> create_sampler(const Device& device, VkFilter filter, VkSamplerAddressMode wrap, bool mipmaps) {
  const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = filter,
                                 .minFilter = filter,
                                 .mipmapMode = mipmaps ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                 .addressModeU = wrap,
                                 .addressModeV = wrap,
                                 .addressModeW = wrap,
                                 .maxLod = mipmaps ? VK_LOD_CLAMP_NONE : 0};
  return create(device, vkCreateSampler, vkDestroySampler, info, "create a sampler");
}

Owned<VkDescriptorSetLayout> create_set_layout(const Device& device,
                                               std::span<const VkDescriptorSetLayoutBinding> bindings) {
  const VkDescriptorSetLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                             .bindingCount = static_cast<std::uint32_t>(bindings.size()),
                                             .pBindings = bindings.data()};
  return create(device, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, info, "lay out descriptors");
}

Owned<VkDescriptorPool> create_descriptor_pool(const Device& device, std::uint32_t sets,
                                               std::span<const VkDescriptorPoolSize> sizes) {
  const VkDescriptorPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                        .maxSets = sets,
                                        .poolSizeCount = static_cast<std::uint32_t>(sizes.size()),
                                        .pPoolSizes = sizes.data()};
  return create(device, vkCreateDescriptorPool, vkDestroyDescriptorPool, info, "create a descriptor pool");
}

VkDescriptorSet allocate_set(const Device& device, VkDescriptorPool pool, VkDescriptorSetLayout layout) {
  const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         .descriptorPool = pool,
                                         .descriptorSetCount = 1,
                                         .pSetLayouts = &layout};
  VkDescriptorSet set = VK_NULL_HANDLE;
  check(vkAllocateDescriptorSets(device.handle(), &info, &set), "allocate descriptors");
  return set;
}

Owned<VkPipelineLayout> create_pipeline_layout(const Device& device, VkDescriptorSetLayout set,
                                               VkPushConstantRange constants) {
  const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                        .setLayoutCount = 1,
                                        .pSetLayouts = &set,
                                        .pushConstantRangeCount = constants.size > 0 ? 1U : 0U,
                                        .pPushConstantRanges = &constants};
  return create(device, vkCreatePipelineLayout, vkDestroyPipelineLayout, info, "lay out a pipeline");
}

CommandBuffer::CommandBuffer(const Device& device) : device_(device.handle()) {
  const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                     .queueFamilyIndex = device.queue_family()};
  pool_ = create(device, vkCreateCommandPool, vkDestroyCommandPool, pool, "create a command pool");
  const VkCommandBufferAllocateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_.get(), .commandBufferCount = 1};
  check(vkAllocateCommandBuffers(device_, &info, &commands_), "create a command buffer");
}

void CommandBuffer::begin() const {
  check(vkResetCommandPool(device_, pool_.get(), 0), "record commands");
  const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vkBeginCommandBuffer(commands_, &info), "record commands");
}

void CommandBuffer::end() const { check(vkEndCommandBuffer(commands_), "record commands"); }

}  // namespace fragplay::vulkan
