#include "vulkan/command_stream.h"

#include <algorithm>
#include <cstring>

#include "base/limits.h"
#include "vulkan/adapted_module.h"
#include "vulkan/objects.h"

namespace fragplay::vulkan {
namespace {

constexpr std::uint32_t kDrawsPerBatch = 32;
constexpr std::size_t kUniformBytes = kUniformPadding + sizeof(Uniforms);
constexpr std::size_t kKeptPerBatch = 256;
constexpr std::size_t kMostKeptByOneCommand = kMaxChannels + 2;
constexpr std::size_t kLeastStagingBytes = std::size_t{64} << 10;
constexpr std::size_t kMostIdleStagingBytes = 64 * limits::kMiB;  // above a 4K video frame

std::size_t round_up(std::size_t value, std::size_t step) { return (value + step - 1) / step * step; }

Owned<VkDescriptorPool> create_batch_descriptors(const Device& device) {
  const std::array<VkDescriptorPoolSize, 4> sizes{
      {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, kDrawsPerBatch},
       {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, kDrawsPerBatch},
       {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, kDrawsPerBatch},
       {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, kDrawsPerBatch * kMaxChannels}}};
  return create_descriptor_pool(device, kDrawsPerBatch, sizes);
}

}  // namespace

Fence::Fence(Device& device, const std::atomic<bool>& cancelled)
    : device_(device), cancelled_(cancelled), fence_(create_fence(device)) {}

Fence::~Fence() {
  if (pending_) device_.await_or_abandon(fence_.get());
}

void Fence::submit(VkCommandBuffer commands) {
  wait();
  check(vkResetFences(device_.handle(), 1, &fence_.get()), "reset a fence");
  const VkSubmitInfo info{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = commands ? 1U : 0U, .pCommandBuffers = &commands};
  check(vkQueueSubmit(device_.lock_queue().handle, 1, &info, fence_.get()), "draw");
  pending_ = true;
}

bool Fence::wait() {
  if (!pending_) return false;
  constexpr std::uint64_t kPollNanoseconds = 20'000'000;
  VkResult result = VK_TIMEOUT;
  while (result == VK_TIMEOUT) {
    if (cancelled_) throw Cancelled();
    result = vkWaitForFences(device_.handle(), 1, &fence_.get(), VK_TRUE, kPollNanoseconds);
  }
  check(result, "finish drawing");
  pending_ = false;
  return true;
}

struct CommandStream::Batch {
  Batch(Device& device, const std::atomic<bool>& cancelled, std::size_t uniform_stride)
      : commands(device),
        descriptors(create_batch_descriptors(device)),
        uniforms(device, kDrawsPerBatch * uniform_stride, HostBuffer::Reader::shaders),
        fence(device, cancelled) {
    kept.reserve(kKeptPerBatch);
  }

  [[nodiscard]] bool full() const {
    return draws == kDrawsPerBatch || pixels >= kPixelsPerBatch || kept.size() + kMostKeptByOneCommand > kKeptPerBatch;
  }

  std::vector<std::shared_ptr<const void>> kept;
  CommandBuffer commands;
  Owned<VkDescriptorPool> descriptors;
  HostBuffer uniforms;
  std::optional<HostBuffer> staging;
  std::size_t staged = 0;
  std::size_t draws = 0;
  std::size_t pixels = 0;
  Fence fence;  // last, so that it waits before anything else is destroyed
};

CommandStream::CommandStream(Device& device, const std::atomic<bool>& cancelled, std::function<void()> on_progress)
    : device_(device),
      on_progress_(std::move(on_progress)),
      uniform_stride_(round_up(kUniformBytes, device.limits().minUniformBufferOffsetAlignment)) {
  for (auto& batch : batches_) batch = std::make_unique<Batch>(device, cancelled, uniform_stride_);
}

CommandStream::~CommandStream() = default;

void CommandStream::recycle(Batch& batch) {
  if (batch.fence.wait()) on_progress_();
  batch.kept.clear();
  if (batch.staging && batch.staging->bytes().size() > kMostIdleStagingBytes) batch.staging.reset();
  batch.staged = batch.draws = batch.pixels = 0;
}

VkCommandBuffer CommandStream::begin_command() {
  if (recording_ && current().full()) submit();
  Batch& batch = current();
  if (!recording_) {
    recycle(batch);
    check(vkResetDescriptorPool(device_.handle(), batch.descriptors.get(), 0), "reset its descriptors");
    batch.commands.begin();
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
                                                    std::size_t pixels) {
  if (recording_ && current().pixels + pixels > kPixelsPerBatch) submit();
  Drawing drawing{begin_command()};
  Batch& batch = current();
  drawing.descriptors = allocate_set(device_, batch.descriptors.get(), layout);
  drawing.uniforms = {batch.uniforms.handle(), batch.draws * uniform_stride_, kUniformBytes};
  std::memcpy(&batch.uniforms.bytes()[drawing.uniforms.offset + kUniformPadding], &uniforms, sizeof uniforms);
  ++batch.draws;
  batch.pixels += pixels;
  return drawing;
}

void CommandStream::keep(std::shared_ptr<const void> used) { current().kept.push_back(std::move(used)); }

void CommandStream::submit() {
  if (!std::exchange(recording_, false)) return;
  Batch& batch = current();
  current_ = (current_ + 1) % batches_.size();
  record_barrier(batch.commands.get());
  batch.commands.end();
  batch.fence.submit(batch.commands.get());
}

void CommandStream::finish() {
  submit();
  for (std::size_t age = 0; age < batches_.size(); ++age) recycle(*batches_[(current_ + age) % batches_.size()]);
}

}  // namespace fragplay::vulkan
