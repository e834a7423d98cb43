#include "vulkan/vulkan_renderer.h"

#include <algorithm>
#include <cstring>

#include "playback/channel_resolver.h"
#include "spirv/passes/tables_to_buffer.h"
#include "vulkan/command_stream.h"
#include "vulkan/fence.h"
#include "vulkan/fullscreen.h"
#include "vulkan/objects.h"
#include "vulkan/pass_program.h"

namespace fragplay::vulkan {
namespace {

// What commands refer to, and so may have to outlive its Texture.
struct TextureObjects {
  TextureObjects(std::shared_ptr<Device> device, const TextureSpec& spec, bool storage)
      : image(std::move(device), spec, storage) {}

  Image image;
  std::array<Owned<VkFramebuffer>, 6> framebuffers;  // each made at the first fragment draw into its face
};

class VulkanTexture final : public Texture {
 public:
  explicit VulkanTexture(std::shared_ptr<TextureObjects> made)
      : Texture(made->image.spec()), objects(std::move(made)) {}

  const std::shared_ptr<TextureObjects> objects;
};

const std::shared_ptr<TextureObjects>& objects_of(const Texture& texture) {
  return static_cast<const VulkanTexture&>(texture).objects;
}

VkSamplerAddressMode address_mode_of(Wrap wrap) {
  switch (wrap) {
    case Wrap::clamp: return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    case Wrap::repeat: return VK_SAMPLER_ADDRESS_MODE_REPEAT;
    case Wrap::mirror: break;
  }
  return VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
}

VkOffset3D far_corner(VkExtent3D extent) {
  return {static_cast<int>(extent.width), static_cast<int>(extent.height), static_cast<int>(extent.depth)};
}

// Level 0. The stream keeps both until the copy has run.
void record_copy_to_host(CommandStream& stream, const std::shared_ptr<TextureObjects>& source,
                         const std::shared_ptr<HostBuffer>& buffer) {
  const Image& image = source->image;
  const VkBufferImageCopy region{.imageSubresource = image.level(0), .imageExtent = image.extent()};
  VkCommandBuffer commands = stream.begin_command();
  const InLayout reading(commands, image, kSourceLayout, 0);
  vkCmdCopyImageToBuffer(commands, image.handle(), kSourceLayout, buffer->handle(), 1, &region);
  stream.keep(source);
  stream.keep(buffer);
}

class VulkanReadback final : public Readback {
 public:
  VulkanReadback(Device& device, CommandStream& stream, const std::atomic<bool>& cancelled, const Texture& texture)
      : stream_(stream),
        cancelled_(cancelled),
        source_(objects_of(texture)),
        buffer_(std::make_shared<HostBuffer>(device, texture.spec().layout.byte_count())),
        fence_(device) {}

  void start() override {
    record_copy_to_host(stream_, source_, buffer_);
    stream_.submit();
    fence_.wait(cancelled_);
    fence_.submit(VK_NULL_HANDLE);
  }

  Rows wait() override {
    fence_.wait(cancelled_);
    return {buffer_->bytes().data(), row_bytes(source_->image.spec().layout)};
  }

 private:
  CommandStream& stream_;
  const std::atomic<bool>& cancelled_;
  std::shared_ptr<TextureObjects> source_;
  std::shared_ptr<HostBuffer> buffer_;
  Fence fence_;
};

class VulkanRenderer final : public Renderer {
 public:
  VulkanRenderer(std::shared_ptr<Device> device, bool compute)
      : device_(std::move(device)),
        compute_(compute),
        filters_floats_(
            device_->supports(format_of(TexelFormat::rgba32f), VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT)),
        stream_(*device_, cancelled(), [this] { note_progress(); }) {}

  [[nodiscard]] std::string description() const override {
    return "Vulkan (" + device_->gpu().name + (compute_ ? ", compute)" : ")");
  }

  std::unique_ptr<Texture> create_texture(const TextureSpec& spec) override {
    auto texture = std::make_unique<VulkanTexture>(std::make_shared<TextureObjects>(device_, spec, compute_));
    VkCommandBuffer commands = stream_.begin_command();
    use(*texture).record_first_use(commands);
    return texture;
  }

  std::unique_ptr<Program> load_program(const Spirv& module, TexelFormat target) override {
    return std::make_unique<PassProgram>(device_, module, target, compute_, cancelled());
  }

  void precompile(Program& loaded, std::bitset<kMaxChannels> mipmapped) override {
    auto& program = static_cast<PassProgram&>(loaded);
    bool samples_mipmaps = false;
    for (int number = 0; number < kMaxChannels; ++number) {
      samples_mipmaps |= mipmapped[number] && program.facts().channels[number];
    }
    static_cast<void>(program.pipeline(samples_mipmaps));
  }

  void upload(Texture& texture, ByteView texels) override {
    const CommandStream::Upload upload = stream_.begin_upload(texels.first(texture.spec().layout.byte_count()));
    const Image& image = use(texture);
    const VkBufferImageCopy region{
        .bufferOffset = upload.offset, .imageSubresource = image.level(0), .imageExtent = image.extent()};
    const InLayout writing(upload.commands, image, kDestinationLayout, 0);
    vkCmdCopyBufferToImage(upload.commands, upload.buffer, image.handle(), kDestinationLayout, 1, &region);
  }

  void clear(Texture& texture) override {
    VkCommandBuffer commands = stream_.begin_command();
    use(texture).record_clear(commands);
  }

  void copy(const Texture& from, Texture& to) override {
    VkCommandBuffer commands = stream_.begin_command();
    const Image& source = use(from);
    const Image& target = use(to);
    const VkImageCopy region{.srcSubresource = source.level(0),
                             .dstSubresource = target.level(0),
                             .extent = {std::min(source.extent().width, target.extent().width),
                                        std::min(source.extent().height, target.extent().height), 1}};
    const InLayout reading(commands, source, kSourceLayout, 0);
    const InLayout writing(commands, target, kDestinationLayout, 0);
    vkCmdCopyImage(commands, source.handle(), kSourceLayout, target.handle(), kDestinationLayout, 1, &region);
  }

  void build_mipmaps(Texture& texture) override {
    check_can_filter(texture);
    VkCommandBuffer commands = stream_.begin_command();
    const Image& image = use(texture);
    for (int level = 1; level < static_cast<int>(image.whole().levelCount); ++level) {
      const VkImageBlit region{image.level(level - 1),
                               {{}, far_corner(image.extent(level - 1))},
                               image.level(level),
                               {{}, far_corner(image.extent(level))}};
      const InLayout reading(commands, image, kSourceLayout, level - 1);
      const InLayout writing(commands, image, kDestinationLayout, level);
      vkCmdBlitImage(commands, image.handle(), kSourceLayout, image.handle(), kDestinationLayout, 1, &region,
                     VK_FILTER_LINEAR);
    }
  }

  void draw(const Draw& draw) override {
    auto& program = static_cast<PassProgram&>(*draw.program);
    const Channels channels = resolver_.resolve(draw.channels, program.facts());
    bool samples_mipmaps = false;
    for (const auto& [texture, sampler] : channels) {
      if (texture && sampler.filter != Filter::nearest) check_can_filter(*texture);
      samples_mipmaps |= sampler.filter == Filter::mipmap;
    }
    const std::shared_ptr<PassPipeline>& pipeline = program.pipeline(samples_mipmaps);

    for (Band band; !band.ends_draw;) {
      if (cancelled()) throw Cancelled();
      band = program.planner()->next(draw.area, band);
      draw_band(draw, pipeline, channels, program.planner(), band);
    }
  }

  // Not through a Readback: if this were cancelled, its fence would take a busy GPU for a stuck one and abandon it.
  void read(const Texture& texture, std::span<std::uint8_t> texels) override {
    const std::size_t size = texture.spec().layout.byte_count();
    const auto buffer = std::make_shared<HostBuffer>(*device_, size);
    record_copy_to_host(stream_, objects_of(texture), buffer);
    finish();
    std::memcpy(texels.data(), buffer->bytes().data(), std::min(texels.size(), size));
  }

  void finish() override { stream_.finish(); }
  void end_frame() override { stream_.end_frame(); }
  [[nodiscard]] double work_seconds() const override { return stream_.work_seconds(); }

  std::unique_ptr<Readback> create_readback(const Texture& texture) override {
    return std::make_unique<VulkanReadback>(*device_, stream_, cancelled(), texture);
  }

 private:
  using Channels = ChannelResolver::Channels;

  // For the command that was begun last.
  const Image& use(const Texture& texture) {
    stream_.keep(objects_of(texture));
    return objects_of(texture)->image;
  }

  void check_can_filter(const Texture& texture) const {
    if (filters_floats_ || texture.spec().layout.format != TexelFormat::rgba32f) return;
    throw GpuFailure(device_->gpu().name + " cannot filter textures of 32-bit floats, as this shader needs");
  }

  VkSampler sampler_for(Sampler wanted) {
    Owned<VkSampler>& sampler = samplers_[static_cast<int>(wanted.filter)][static_cast<int>(wanted.wrap)];
    if (sampler.get()) return sampler.get();
    const VkFilter filter = wanted.filter == Filter::nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    sampler = create_sampler(*device_, filter, address_mode_of(wanted.wrap), wanted.filter == Filter::mipmap);
    return sampler.get();
  }

  void draw_band(const Draw& draw, const std::shared_ptr<PassPipeline>& pipeline, const Channels& channels,
                 const std::shared_ptr<BandPlanner>& planner, const Band& band) {
    const CommandStream::Drawing drawing =
        stream_.begin_drawing(pipeline->set_layout.get(), *draw.uniforms, planner, band);
    stream_.keep(pipeline);
    VkImageView target = use(*draw.target).face_view(draw.face);
    const bool compute = pipeline->is_compute();
    write_descriptors(drawing, *pipeline, channels, target, draw.storage);

    const VkPipelineBindPoint point = compute ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS;
    vkCmdBindPipeline(drawing.commands, point, pipeline->pipeline.get());
    vkCmdBindDescriptorSets(drawing.commands, point, pipeline->layout.get(), 0, 1, &drawing.descriptors, 0, nullptr);
    const VkExtent2D extent{static_cast<std::uint32_t>(band.size.width), static_cast<std::uint32_t>(band.size.height)};
    if (compute) {
      const auto x = static_cast<std::uint32_t>(band.x), y = static_cast<std::uint32_t>(band.y);
      const spirv::ComputeArea area{x, y, x + extent.width, y + extent.height};
      const auto groups = [](std::uint32_t texels) { return (texels + spirv::kGroupSide - 1) / spirv::kGroupSide; };
      vkCmdPushConstants(drawing.commands, pipeline->layout.get(), VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof area, &area);
      vkCmdDispatch(drawing.commands, groups(extent.width), groups(extent.height), 1);
    } else {
      VkRenderPass pass = pipeline->render_pass.get();
      record_fullscreen_pass(drawing.commands, pass, framebuffer_for(*draw.target, draw.face, pass),
                             {{band.x, band.y}, extent});
    }
    stream_.end_drawing();
  }

  void write_descriptors(const CommandStream::Drawing& drawing, const PassPipeline& pipeline, const Channels& channels,
                         VkImageView target, std::span<Texture* const, kStorageImages> storage_images) {
    std::array<VkWriteDescriptorSet, kFirstStorageBinding + kStorageImages> writes{};
    std::uint32_t count = 0;
    const auto write = [&](std::uint32_t binding, VkDescriptorType type) -> VkWriteDescriptorSet& {
      return writes[count++] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                .dstSet = drawing.descriptors,
                                .dstBinding = binding,
                                .descriptorCount = 1,
                                .descriptorType = type};
    };
    write(kUniformBinding, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER).pBufferInfo = &drawing.uniforms;

    std::array<VkDescriptorImageInfo, kMaxChannels> sampled{};
    for (std::uint32_t number = 0; number < kMaxChannels; ++number) {
      const Binding& channel = channels[number];
      if (!channel.texture) continue;
      sampled[number] = {sampler_for(channel.sampler), use(*channel.texture).view(), VK_IMAGE_LAYOUT_GENERAL};
      write(kFirstChannelBinding + number, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER).pImageInfo = &sampled[number];
    }

    std::array<VkDescriptorImageInfo, kStorageImages> stored{};
    for (std::uint32_t image = 0; image < kStorageImages && storage_images[image]; ++image) {
      stored[image] = {VK_NULL_HANDLE, use(*storage_images[image]).view(), VK_IMAGE_LAYOUT_GENERAL};
      write(kFirstStorageBinding + image, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE).pImageInfo = &stored[image];
    }

    const VkDescriptorImageInfo storage{VK_NULL_HANDLE, target, VK_IMAGE_LAYOUT_GENERAL};
    if (pipeline.is_compute()) write(spirv::kTargetBinding, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE).pImageInfo = &storage;
    const VkDescriptorBufferInfo tables{pipeline.tables ? pipeline.tables->handle() : VK_NULL_HANDLE, 0, VK_WHOLE_SIZE};
    if (pipeline.tables) write(spirv::kTablesBinding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER).pBufferInfo = &tables;
    vkUpdateDescriptorSets(device_->handle(), count, writes.data(), 0, nullptr);
  }

  // All render passes of one format are compatible, so the first will do.
  VkFramebuffer framebuffer_for(const Texture& texture, int face, VkRenderPass pass) {
    TextureObjects& objects = *objects_of(texture);
    Owned<VkFramebuffer>& framebuffer = objects.framebuffers.at(face);
    if (framebuffer.get()) return framebuffer.get();
    const VkExtent3D extent = objects.image.extent();
    framebuffer = create_framebuffer(*device_, pass, objects.image.face_view(face), {extent.width, extent.height});
    return framebuffer.get();
  }

  std::shared_ptr<Device> device_;
  bool compute_;
  bool filters_floats_;
  std::array<std::array<Owned<VkSampler>, 3>, 3> samplers_;  // by filter and wrap mode
  ChannelResolver resolver_{*this};
  CommandStream stream_;  // last, so that its work ends before the rest is destroyed
};

}  // namespace

std::unique_ptr<Renderer> create_renderer(std::shared_ptr<Device> device, Pipeline pipeline) {
  return std::make_unique<VulkanRenderer>(std::move(device), pipeline == Pipeline::compute);
}

std::shared_ptr<const Image> image_of(const Texture& texture) {
  return {objects_of(texture), &objects_of(texture)->image};
}

}  // namespace fragplay::vulkan
