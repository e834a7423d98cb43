#pragma once

#include <memory>
#include <span>
#include <vector>

#include "playback/renderer.h"
#include "vulkan/device.h"

namespace fragplay::vulkan {

[[nodiscard]] VkFormat format_of(TexelFormat format);

// A mapped, coherent buffer that can be copied to and from, or be read by shaders.
class HostBuffer {
 public:
  // The host reads uncached memory some ten times more slowly, and so does a GPU any memory but its own.
  enum class Reader : std::uint8_t { host, shaders };

  HostBuffer(const Device& device, std::size_t size, Reader reader = Reader::host);

  [[nodiscard]] VkBuffer handle() const { return buffer_.get(); }
  [[nodiscard]] std::span<std::uint8_t> bytes() const { return bytes_; }

 private:
  Owned<VkDeviceMemory> memory_;
  Owned<VkBuffer> buffer_;
  std::span<std::uint8_t> bytes_;
};

// An image that can be sampled, and copied or blitted to and from. After record_first_use() it rests in
// VK_IMAGE_LAYOUT_GENERAL, and leaves that only for an InLayout.
class Image {
 public:
  // Throws GpuFailure. With `storage`, a compute shader can write to a drawable image.
  Image(std::shared_ptr<Device> device, const TextureSpec& spec, bool storage = false);

  [[nodiscard]] const TextureSpec& spec() const { return spec_; }
  [[nodiscard]] VkImage handle() const { return image_.get(); }
  // All levels and faces, for sampling.
  [[nodiscard]] VkImageView view() const { return view_.get(); }
  // Level 0 of one face of a drawable image.
  [[nodiscard]] VkImageView face_view(int face) const { return face_views_.at(face).get(); }
  [[nodiscard]] VkImageSubresourceRange whole() const;
  [[nodiscard]] VkImageSubresourceLayers level(int level) const;
  [[nodiscard]] VkExtent3D extent(int level = 0) const;

  // Both set every texel to zero.
  void record_first_use(VkCommandBuffer commands) const;
  void record_clear(VkCommandBuffer commands) const;

 private:
  std::shared_ptr<Device> device_;
  TextureSpec spec_;
  Owned<VkDeviceMemory> memory_;
  Owned<VkImage> image_;
  Owned<VkImageView> view_;
  std::vector<Owned<VkImageView>> face_views_;
};

// Has an image, or one level of it, in the layout for a transfer while this lives, with a barrier at either end.
class InLayout {
 public:
  InLayout(VkCommandBuffer commands, const Image& image, VkImageLayout layout, std::optional<int> level = {});
  InLayout(const InLayout&) = delete;
  InLayout& operator=(const InLayout&) = delete;
  ~InLayout();

 private:
  VkCommandBuffer commands_;
  VkImage image_;
  VkImageSubresourceRange range_;
  VkImageLayout layout_;
};
inline constexpr VkImageLayout kSourceLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
inline constexpr VkImageLayout kDestinationLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;

// Orders all that the queue was given before, by anyone, ahead of all that follows, reads by the host included.
void record_barrier(VkCommandBuffer commands);

}  // namespace fragplay::vulkan
