#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "vulkan/resources.h"

namespace fragplay::vulkan {

// A fence whose waits can be cancelled, and which does not die before the work that it guards has ended.
class Fence {
 public:
  Fence(Device& device, const std::atomic<bool>& cancelled);
  Fence(const Fence&) = delete;
  Fence& operator=(const Fence&) = delete;
  ~Fence();

  // Gives the queue `commands`, which may be null. The fence comes when all that the queue has by now is done.
  void submit(VkCommandBuffer commands);
  // False if there was nothing to wait for. Throws Cancelled.
  bool wait();

 private:
  Device& device_;
  const std::atomic<bool>& cancelled_;
  Owned<VkFence> fence_;
  bool pending_ = false;
};

// An endless command buffer. It goes to the queue in batches, whose memory is used again in turn, so a steady stream of
// frames allocates nothing. Each begin_...() records a barrier, and may submit or wait before it does; what it returns
// is good until the next one.
class CommandStream {
 public:
  // Drivers reset a GPU that stays in one batch for seconds, and a batch cannot be cancelled.
  static constexpr std::size_t kPixelsPerBatch = std::size_t{1} << 21;

  struct Upload {
    VkCommandBuffer commands;
    VkBuffer buffer;
    VkDeviceSize offset;
  };
  struct Drawing {
    VkCommandBuffer commands;
    VkDescriptorSet descriptors;  // not yet written
    VkDescriptorBufferInfo uniforms;
  };

  // `on_progress` is called when a batch is seen to have ended.
  CommandStream(Device& device, const std::atomic<bool>& cancelled, std::function<void()> on_progress);
  ~CommandStream();

  [[nodiscard]] VkCommandBuffer begin_command();
  [[nodiscard]] Upload begin_upload(ByteView bytes);
  [[nodiscard]] Drawing begin_drawing(VkDescriptorSetLayout layout, const Uniforms& uniforms, std::size_t pixels);
  // Keeps something that the last command uses alive until that command has run.
  void keep(std::shared_ptr<const void> used);

  void submit();
  void finish();

 private:
  struct Batch;

  [[nodiscard]] Batch& current() { return *batches_[current_]; }
  void recycle(Batch& batch);

  Device& device_;
  std::function<void()> on_progress_;
  std::size_t uniform_stride_;
  std::array<std::unique_ptr<Batch>, 3> batches_;
  std::size_t current_ = 0;
  bool recording_ = false;
};

}  // namespace fragplay::vulkan
