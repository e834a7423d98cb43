#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "vulkan/band_planner.h"
#include "vulkan/resources.h"

namespace fragplay::vulkan {

// An endless command buffer. It goes to the queue in batches, whose memory is used again in turn, so a steady stream of
// frames allocates nothing. Each begin_...() records a barrier, and may submit or wait before it does; what it returns
// is good until the next one.
class CommandStream {
 public:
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
  // What is recorded until end_drawing() is timed, and `planner` hears of it when it has run.
  [[nodiscard]] Drawing begin_drawing(VkDescriptorSetLayout layout, const Uniforms& uniforms,
                                      const std::shared_ptr<BandPlanner>& planner, const Band& band);
  void end_drawing();
  // Keeps something that the last command uses alive until that command has run.
  void keep(std::shared_ptr<const void> used);

  void submit();
  // These three are as in Renderer.
  void end_frame();
  void finish();
  [[nodiscard]] double work_seconds() const { return work_seconds_; }

 private:
  struct TimedBand;
  struct Batch;

  [[nodiscard]] Batch& current() { return *batches_[submitted_ % batches_.size()]; }
  void recycle(Batch& batch);
  void learn_from(Batch& batch);
  // Waits for the batches before the one with this number.
  void wait_until(std::uint64_t number);

  Device& device_;
  const std::atomic<bool>& cancelled_;
  std::function<void()> on_progress_;
  std::size_t uniform_stride_;
  std::array<std::unique_ptr<Batch>, 3> batches_;
  std::uint64_t submitted_ = 0;
  std::uint64_t submitted_by_last_frame_ = 0;
  double work_seconds_ = 0;
  double unexpected_seconds_ = 0;  // by how much the drawings took longer than work_seconds_ has counted
  bool recording_ = false;
};

}  // namespace fragplay::vulkan
