#include "rig.h"

#include <cstring>

#include "backend/backend.h"
#include "cpu/cpu_renderer.h"
#include "export/image_sinks.h"
#include "support/system.h"

namespace fragplay::test {

void on_each_renderer(const std::function<void(Renderer&)>& check) {
  const auto run = [&](const std::unique_ptr<Renderer>& renderer) {
    SCOPED_TRACE(renderer->description());
    check(*renderer);
  };
  run(cpu::create_renderer({}));
  {
    const Backend backend({.kind = BackendKind::vulkan, .instance = {.validate = kHasValidationLayers}}, print_message);
    run(create_renderer(backend.device(), vulkan::Pipeline::fragment));
    run(create_renderer(backend.device(), vulkan::Pipeline::compute));
  }
  EXPECT_EQ(vulkan::validation_message_count(), 0);
}

Sketch& Sketch::add(Pass pass, const std::string& code) {
  project_.pass_files.push_back(project_.files.size());
  project_.files.push_back({pass.name, code});
  project_.scene.passes.push_back(std::move(pass));
  return *this;
}

Sketch& Sketch::buffer(int index, const std::string& body, std::vector<Channel> channels) {
  std::vector<Buffer>& buffers = project_.scene.buffers;
  while (std::ssize(buffers) <= index) buffers.push_back({"Buffer " + std::to_string(buffers.size())});
  return add({PassKind::buffer, buffers[index].name, index, std::move(channels)},
             "void mainImage(out vec4 o, in vec2 p) {" + body + "}");
}

Sketch& Sketch::cube(const std::string& body, std::vector<Channel> channels) {
  return add({PassKind::cubemap, "Cube A", 0, std::move(channels)},
             "void mainCubemap(out vec4 o, in vec2 p, in vec3 origin, in vec3 ray) {" + body + "}");
}

Sketch& Sketch::sound(const std::string& body, std::vector<Channel> channels) {
  return add({PassKind::sound, "Sound", 0, std::move(channels)}, "vec2 mainSound(int samp, float time) {" + body + "}");
}

Sketch& Sketch::media(Media media) {
  project_.scene.media.push_back(std::move(media));
  return *this;
}

Sketch& Sketch::change(const std::function<void(Scene&)>& edit) {
  edit(project_.scene);
  return *this;
}

std::shared_ptr<const Demo> Sketch::image(const std::string& body, std::vector<Channel> channels) {
  add({PassKind::image, "Image", 0, std::move(channels)}, "void mainImage(out vec4 o, in vec2 p) {" + body + "}");
  return std::make_shared<const Demo>(compiler::compile(project_));
}

Channel buffer_input(int index, Filter filter, Wrap wrap) { return {InputKind::buffer, index, {filter, wrap}}; }
Channel media_input(int index, Sampler sampler, bool flip) { return {InputKind::media, index, sampler, flip}; }

Media picture_of(Size size, const Bytes& rgba) {
  const TextureLayout layout{.size = size};
  return {.paths = {"picture.png"},
          .state = MediaState::file,
          .files = {encode_png({0, layout, {rgba.data(), row_bytes(layout)}})}};
}

Rig::Rig(std::shared_ptr<const Demo> demo, Renderer& renderer, Size size, TexelFormat format)
    : playback(std::move(demo), media::kAllDecoders, renderer, size, {format}), renderer_(renderer) {}

Vec4 Rig::step(int frames) {
  for (int drawn = 0; drawn < frames; ++drawn) {
    FrameInput input = timeline.input(next_frame++);
    input.keys = keys;
    playback.draw_frame(input);
  }
  return pixel(0, 0);
}

Vec4 Rig::texel(const Texture& texture, int x, int y) const {
  const TextureLayout& layout = texture.spec().layout;
  Bytes texels(layout.byte_count());
  renderer_.read(texture, texels);
  const std::uint8_t* const found = &texels.at(y * row_bytes(layout) + x * texel_bytes(layout.format));
  Vec4 value{};
  if (layout.format == TexelFormat::rgba8) {
    std::copy_n(found, 4, value.begin());
  } else {
    std::memcpy(value.data(), found, sizeof value);
  }
  return value;
}

}  // namespace fragplay::test
