#include "vulkan/resources.h"

#include <algorithm>

#include "vulkan/objects.h"

namespace fragplay::vulkan {
namespace {

void check_gpu_holds(const Device& device, const TextureSpec& spec) {
  const VkPhysicalDeviceLimits& limits = device.limits();
  const TextureLayout& layout = spec.layout;
  std::uint32_t most = layout.shape == TextureShape::cube     ? limits.maxImageDimensionCube
                       : layout.shape == TextureShape::volume ? limits.maxImageDimension3D
                                                              : limits.maxImageDimension2D;
  if (spec.drawable) most = std::min({most, limits.maxFramebufferWidth, limits.maxFramebufferHeight});
  const auto side = static_cast<std::uint32_t>(std::max({layout.size.width, layout.size.height, layout.depth}));
  if (side > most) {
    throw GpuFailure("a texture has a side of " + std::to_string(side) + ", and the most that " + device.gpu().name +
                     " takes is " + std::to_string(most));
  }
}

void record_transition(VkCommandBuffer commands, VkImage image, const VkImageSubresourceRange& range,
                       VkImageLayout from, VkImageLayout to) {
  const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                     .oldLayout = from,
                                     .newLayout = to,
                                     .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .image = image,
                                     .subresourceRange = range};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr,
                       0, nullptr, 1, &barrier);
}

}  // namespace

VkFormat format_of(TexelFormat format) {
  switch (format) {
    case TexelFormat::r32ui: return VK_FORMAT_R32_UINT;
    case TexelFormat::r8: return VK_FORMAT_R8_UNORM;
    case TexelFormat::rgba8: return VK_FORMAT_R8G8B8A8_UNORM;
    case TexelFormat::rgba16f: return VK_FORMAT_R16G16B16A16_SFLOAT;
    case TexelFormat::rgba32f: break;
  }
  return VK_FORMAT_R32G32B32A32_SFLOAT;
}

HostBuffer::HostBuffer(const Device& device, std::size_t size, Reader reader) : memory_(device, vkFreeMemory) {
  const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                .size = size,
                                .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                         VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
  buffer_ = create(device, vkCreateBuffer, vkDestroyBuffer, info, "create a buffer");
  VkMemoryRequirements requirements;
  vkGetBufferMemoryRequirements(device.handle(), handle(), &requirements);
  *memory_.put() = device.allocate(
      requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
      reader == Reader::host ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  check(vkBindBufferMemory(device.handle(), handle(), memory_.get(), 0), "bind memory");
  void* mapped = nullptr;
  check(vkMapMemory(device.handle(), memory_.get(), 0, VK_WHOLE_SIZE, 0, &mapped), "map memory");
  bytes_ = {static_cast<std::uint8_t*>(mapped), size};
}

Image::Image(std::shared_ptr<Device> device, const TextureSpec& spec, bool storage)
    : device_(std::move(device)), spec_(spec), memory_(*device_, vkFreeMemory) {
  check_gpu_holds(*device_, spec);
  const bool cube = spec.layout.shape == TextureShape::cube;
  const bool volume = spec.layout.shape == TextureShape::volume;
  VkImageCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
      .imageType = volume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
      .format = format_of(spec.layout.format),
      .extent = extent(),
      .mipLevels = whole().levelCount,
      .arrayLayers = whole().layerCount,
      .samples = VK_SAMPLE_COUNT_1_BIT,
      .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
  if (cube) info.flags |= VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
  if (spec.drawable) info.usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  if ((spec.drawable && storage) || spec.layout.format == TexelFormat::r32ui) info.usage |= VK_IMAGE_USAGE_STORAGE_BIT;
  image_ = create(*device_, vkCreateImage, vkDestroyImage, info, "create a texture");

  VkMemoryRequirements requirements;
  vkGetImageMemoryRequirements(device_->handle(), handle(), &requirements);
  *memory_.put() = device_->allocate(requirements, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  check(vkBindImageMemory(device_->handle(), handle(), memory_.get(), 0), "bind memory");

  const VkImageViewType type = cube ? VK_IMAGE_VIEW_TYPE_CUBE : volume ? VK_IMAGE_VIEW_TYPE_3D : VK_IMAGE_VIEW_TYPE_2D;
  view_ = create_view(*device_, handle(), type, info.format, whole());
  for (std::uint32_t face = 0; spec.drawable && face < info.arrayLayers; ++face) {
    const VkImageSubresourceRange range{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, face, 1};
    face_views_.push_back(create_view(*device_, handle(), VK_IMAGE_VIEW_TYPE_2D, info.format, range));
  }
}

VkImageSubresourceRange Image::whole() const {
  const auto levels = static_cast<std::uint32_t>(spec_.mipmapped ? spec_.layout.level_count() : 1);
  return {VK_IMAGE_ASPECT_COLOR_BIT, 0, levels, 0, level(0).layerCount};
}

VkImageSubresourceLayers Image::level(int level) const {
  const std::uint32_t faces = spec_.layout.shape == TextureShape::cube ? 6 : 1;
  return {VK_IMAGE_ASPECT_COLOR_BIT, static_cast<std::uint32_t>(level), 0, faces};
}

VkExtent3D Image::extent(int level) const {
  const auto halved = [level](int side) { return static_cast<std::uint32_t>(std::max(1, side >> level)); };
  const TextureLayout& layout = spec_.layout;
  return {halved(layout.size.width), halved(layout.size.height),
          layout.shape == TextureShape::volume ? halved(layout.depth) : 1};
}

void Image::record_first_use(VkCommandBuffer commands) const {
  record_transition(commands, handle(), whole(), VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
  record_clear(commands);
}

void Image::record_clear(VkCommandBuffer commands) const {
  const VkClearColorValue zero{};
  const VkImageSubresourceRange range = whole();
  const InLayout writing(commands, *this, kDestinationLayout);
  vkCmdClearColorImage(commands, handle(), kDestinationLayout, &zero, 1, &range);
}

InLayout::InLayout(VkCommandBuffer commands, const Image& image, VkImageLayout layout, std::optional<int> level)
    : commands_(commands), image_(image.handle()), range_(image.whole()), layout_(layout) {
  if (level) {
    range_.baseMipLevel = *level;
    range_.levelCount = 1;
  }
  record_transition(commands_, image_, range_, VK_IMAGE_LAYOUT_GENERAL, layout_);
}

InLayout::~InLayout() { record_transition(commands_, image_, range_, layout_, VK_IMAGE_LAYOUT_GENERAL); }

void record_barrier(VkCommandBuffer commands) {
  const VkMemoryBarrier barrier{
      .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, nullptr, 0,
                       nullptr);
}

}  // namespace fragplay::vulkan
