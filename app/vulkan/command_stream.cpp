#include "vulkan/command_stream.h"

#include <algorithm>
#include <cstring>

#include "base/limits.h"
#include "base/rounding.h"
#include "playback/clock.h"
#include "spirv/passes/adapt.h"
#include "vulkan/fence.h"
#include "vulkan/objects.h"

namespace fragplay::vulkan {
namespace {

constexpr std::uint32_t kDrawsPerBatch = 32;
constexpr std::size_t kUniformBytes = spirv::kUniformPadding + sizeof(Uniforms);
constexpr std::size_t kKeptPerBatch = 256;
constexpr std::size_t kMostKeptByOneCommand = kMaxChannels + kStorageImages + 2;
constexpr std::size_t kLeastStagingBytes = std::size_t{64} << 10;
constexpr std::size_t kMostIdleStagingBytes = 64 * limits::kMiB;  // above a 4K video frame

Owned<VkDescriptorPool> create_batch_descriptors(const Device& device) {
  const std::array<VkDescriptorPoolSize, 4> sizes{
      {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, kDrawsPerBatch},
       {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, kDrawsPerBatch},
       {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, kDrawsPerBatch * kStorageImages},
       {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, kDrawsPerBatch * kMaxChannels}}};
  return create_descriptor_pool(device, kDrawsPerBatch, sizes);
}

// Null where the GPU has no clock.
Owned<VkQueryPool> create_timestamps(const Device& device) {
  if (device.gpu().timestamp_bits == 0) return {};
  return create(device, vkCreateQueryPool, vkDestroyQueryPool,
                VkQueryPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                      .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                      .queryCount = 2 * kDrawsPerBatch},
                "time its work");
}

}  // namespace

struct CommandStream::TimedBand {
  std::shared_ptr<BandPlanner> planner;
  Band band;
  double expected_seconds = 0;
  bool goes_alone = false;
};

struct CommandStream::Batch {
  Batch(Device& device, std::size_t uniform_stride)
      : commands(device),
        descriptors(create_batch_descriptors(device)),
        uniforms(device, kDrawsPerBatch * uniform_stride, HostBuffer::Reader::shaders),
        timestamps(create_timestamps(device)),
        fence(device) {
    kept.reserve(kKeptPerBatch);
    bands.reserve(kDrawsPerBatch);
  }

  [[nodiscard]] bool full() const {
    return bands.size() == kDrawsPerBatch || kept.size() + kMostKeptByOneCommand > kKeptPerBatch;
  }

  [[nodiscard]] bool has_time_for(const TimedBand& next) const {
    double seconds = next.expected_seconds;
    for (const TimedBand& timed : bands) seconds += timed.expected_seconds;
    return bands.empty() || (!next.goes_alone && seconds <= next.planner->target_seconds());
  }

  void record_timestamp(std::size_t index) const {
    if (!timestamps.get()) return;
    vkCmdWriteTimestamp(commands.get(), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps.get(),
                        static_cast<std::uint32_t>(index));
  }

  std::vector<std::shared_ptr<const void>> kept;
  CommandBuffer commands;
  Owned<VkDescriptorPool> descriptors;
  HostBuffer uniforms;
  Owned<VkQueryPool> timestamps;  // before and after each band
  std::vector<TimedBand> bands;
  double submitted_at = 0;
  std::optional<HostBuffer> staging;
  std::size_t staged = 0;
  Fence fence;  // last, so that it waits before anything else is destroyed
};

CommandStream::CommandStream(Device& device, const std::atomic<bool>& cancelled, std::function<void()> on_progress)
    : device_(device),
      cancelled_(cancelled),
      on_progress_(std::move(on_progress)),
      uniform_stride_(round_up(kUniformBytes, device.limits().minUniformBufferOffsetAlignment)) {
  for (auto& batch : batches_) batch = std::make_unique<Batch>(device, uniform_stride_);
}

CommandStream::~CommandStream() = default;

void CommandStream::recycle(Batch& batch) {
  if (!batch.fence.pending()) return;
  batch.fence.wait(cancelled_);
  on_progress_();
  learn_from(batch);
  batch.bands.clear();
  batch.kept.clear();
  if (batch.staging && batch.staging->bytes().size() > kMostIdleStagingBytes) batch.staging.reset();
  batch.staged = 0;
}

void CommandStream::learn_from(Batch& batch) {
  std::array<std::uint64_t, 2 * kDrawsPerBatch> ticks{};
  const auto count = static_cast<std::uint32_t>(2 * batch.bands.size());
  if (count > 0 && batch.timestamps.get()) {
    check(vkGetQueryPoolResults(device_.handle(), batch.timestamps.get(), 0, count, sizeof ticks, ticks.data(),
                                sizeof ticks[0], VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "time its work");
  }
  const double longest = steady_seconds() - batch.submitted_at;
  for (std::size_t index = 0; index < batch.bands.size(); ++index) {
    double seconds = longest;
    if (batch.timestamps.get()) {
      const std::uint64_t valid = UINT64_MAX >> (64 - device_.gpu().timestamp_bits);
      const auto elapsed = static_cast<double>((ticks[2 * index + 1] - ticks[2 * index]) & valid);
      // A GPU's clock may start again when it saves power.
      seconds = std::min(elapsed * device_.limits().timestampPeriod / 1e9, longest);
    }
    const TimedBand& timed = batch.bands[index];
    timed.planner->record(timed.band, seconds);
    unexpected_seconds_ += seconds - timed.expected_seconds;
  }
}

VkCommandBuffer CommandStream::begin_command() {
  if (recording_ && current().full()) submit();
  Batch& batch = current();
  if (!recording_) {
    recycle(batch);
    check(vkResetDescriptorPool(device_.handle(), batch.descriptors.get(), 0), "reset its descriptors");
    batch.commands.begin();
    if (VkQueryPool pool = batch.timestamps.get())
      vkCmdResetQueryPool(batch.commands.get(), pool, 0, 2 * kDrawsPerBatch);
    recording_ = true;
  }
  record_barrier(batch.commands.get());
  return batch.commands.get();
}

CommandStream::Upload CommandStream::begin_upload(ByteView bytes) {
  const auto has_room = [&](const Batch& batch) {
    return batch.staging && batch.staged + bytes.size() <= batch.staging->bytes().size();
  };
  if (recording_ && current().staged > 0 && !has_room(current())) submit();
  VkCommandBuffer commands = begin_command();
  Batch& batch = current();
  if (!has_room(batch)) batch.staging.emplace(device_, bytes.size() + kLeastStagingBytes);
  const std::size_t offset = batch.staged;
  std::memcpy(&batch.staging->bytes()[offset], bytes.data(), bytes.size());
  batch.staged = round_up(offset + bytes.size(), texel_bytes(TexelFormat::rgba32f));
  return {commands, batch.staging->handle(), offset};
}

CommandStream::Drawing CommandStream::begin_drawing(VkDescriptorSetLayout layout, const Uniforms& uniforms,
                                                    const std::shared_ptr<BandPlanner>& planner, const Band& band) {
  // The mean cost of a picture says little about one of its bands.
  TimedBand timed{planner, band, planner->expected_seconds(band), !planner->knows_the_cost() || !band.is_whole_draw()};
  if (recording_ && !current().has_time_for(timed)) submit();
  Drawing drawing{begin_command()};
  Batch& batch = current();
  drawing.descriptors = allocate_set(device_, batch.descriptors.get(), layout);
  drawing.uniforms = {batch.uniforms.handle(), batch.bands.size() * uniform_stride_, kUniformBytes};
  std::memcpy(&batch.uniforms.bytes()[drawing.uniforms.offset + spirv::kUniformPadding], &uniforms, sizeof uniforms);
  batch.record_timestamp(2 * batch.bands.size());
  work_seconds_ += timed.expected_seconds;
  batch.bands.push_back(std::move(timed));
  return drawing;
}

void CommandStream::end_drawing() {
  const Batch& batch = current();
  batch.record_timestamp(2 * batch.bands.size() - 1);
  if (!batch.timestamps.get()) {
    submit();
    wait_until(submitted_);  // since only the host can time it
  } else if (batch.bands.back().goes_alone) {
    submit();
  }
}

void CommandStream::keep(std::shared_ptr<const void> used) { current().kept.push_back(std::move(used)); }

void CommandStream::submit() {
  if (!std::exchange(recording_, false)) return;
  Batch& batch = current();
  ++submitted_;
  record_barrier(batch.commands.get());
  batch.commands.end();
  batch.submitted_at = steady_seconds();
  batch.fence.submit(batch.commands.get());
}

void CommandStream::wait_until(std::uint64_t number) {
  const std::uint64_t oldest = submitted_ - std::min<std::uint64_t>(submitted_, batches_.size());
  for (std::uint64_t each = oldest; each < number; ++each) recycle(*batches_[each % batches_.size()]);
}

void CommandStream::end_frame() {
  submit();
  wait_until(std::exchange(submitted_by_last_frame_, submitted_));
  unexpected_seconds_ = 0;
}

void CommandStream::finish() {
  submit();
  wait_until(submitted_);
  work_seconds_ += std::exchange(unexpected_seconds_, 0);
}

}  // namespace fragplay::vulkan
