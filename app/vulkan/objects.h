#pragma once

#include <span>

#include "vulkan/device.h"

// Vulkan's plain objects, each in one call, for the renderer and the presenter alike. Any call may throw GpuFailure.
namespace fragplay::vulkan {

[[nodiscard]] Owned<VkFence> create_fence(const Device& device);
[[nodiscard]] Owned<VkSemaphore> create_semaphore(const Device& device);
[[nodiscard]] Owned<VkShaderModule> create_shader(const Device& device, std::span<const std::uint32_t> module);
[[nodiscard]] Owned<VkImageView> create_view(const Device& device, VkImage image, VkImageViewType type, VkFormat format,
                                             const VkImageSubresourceRange& range);
// Without `mipmaps`, it reads level 0 only.
[[nodiscard]] Owned<VkSampler> create_sampler(const Device& device, VkFilter filter, VkSamplerAddressMode wrap,
                                              bool mipmaps);

[[nodiscard]] Owned<VkDescriptorSetLayout> create_set_layout(const Device& device,
                                                             std::span<const VkDescriptorSetLayoutBinding> bindings);
[[nodiscard]] Owned<VkDescriptorPool> create_descriptor_pool(const Device& device, std::uint32_t sets,
                                                             std::span<const VkDescriptorPoolSize> sizes);
[[nodiscard]] VkDescriptorSet allocate_set(const Device& device, VkDescriptorPool pool, VkDescriptorSetLayout layout);
// With one set, and with push constants unless their size is zero.
[[nodiscard]] Owned<VkPipelineLayout> create_pipeline_layout(const Device& device, VkDescriptorSetLayout set,
                                                             VkPushConstantRange constants);

// A command buffer with a pool of its own, so that whichever one thread has it needs no lock.
class CommandBuffer {
 public:
  explicit CommandBuffer(const Device& device);

  [[nodiscard]] VkCommandBuffer get() const { return commands_; }
  // Drops what was recorded before, which must have run, and records for one submission.
  void begin() const;
  void end() const;

 private:
  VkDevice device_;
  Owned<VkCommandPool> pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
};

}  // namespace fragplay::vulkan
