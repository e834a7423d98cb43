#include "player/snapshot.h"

#include <stb/stb_image_write.h>

#include <new>

#include "base/files.h"
#include "playback/playback.h"

namespace fragplay::player {
namespace {

constexpr Size kSnapshotSize{1280, 720};

TextureData draw_frames(const std::shared_ptr<const Demo>& demo, const window::Options& options,
                        const Backend& backend) {
  FixedTimeline timeline{.start = options.time};
  timeline.fps = options.fps.value_or(timeline.fps);
  timeline.mouse = options.mouse.value_or(timeline.mouse);
  timeline.date = options.date.value_or(timeline.date);

  const std::unique_ptr<Renderer> renderer = backend.create_renderer();
  Playback playback(demo, *renderer, options.size.value_or(demo->scene.window.size.value_or(kSnapshotSize)),
                    print_message);
  const int frames = options.frames.value_or(1);
  for (int frame = playback.has_memory() ? 0 : frames - 1; frame < frames; ++frame)
    playback.draw_frame(timeline.input(frame));

  TextureData picture{playback.canvas().spec().layout};
  picture.texels.resize(picture.layout.byte_count());
  renderer->read(playback.canvas(), picture.texels);
  return picture;
}

Bytes png_of(TextureData picture) {
  for (std::size_t alpha = 3; alpha < picture.texels.size(); alpha += 4) picture.texels[alpha] = 255;
  const auto keep = [](void* file, void* data, int size) {
    static_cast<Bytes*>(file)->assign(static_cast<std::uint8_t*>(data), static_cast<std::uint8_t*>(data) + size);
  };
  Bytes file;
  const auto [width, height] = picture.layout.size;
  stbi_flip_vertically_on_write(1);
  if (!stbi_write_png_to_func(keep, &file, width, height, 4, picture.texels.data(), 0)) throw std::bad_alloc();
  return file;
}

}  // namespace

void write_snapshot(const std::shared_ptr<const Demo>& demo, const window::Options& options, const std::string& path) {
  Backend backend(options.backend, print_message);
  for (;;) {
    try {
      return write_file(path, png_of(draw_frames(demo, options, backend)));
    } catch (const vulkan::GpuFailure& failure) {
      if (!backend.fall_back(failure.cause())) throw;
    }
  }
}

}  // namespace fragplay::player
