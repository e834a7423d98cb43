#include "samples.h"

// Not from the shared libstb, whose stb_image would take the place of the one under test.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#include <stdexcept>

#include "base/files.h"

namespace fragplay::test {
namespace {

void collect(void* file, void* data, int size) {
  const auto* first = static_cast<const std::uint8_t*>(data);
  static_cast<Bytes*>(file)->insert(static_cast<Bytes*>(file)->end(), first, first + size);
}

}  // namespace

Bytes png_of(Size size, int channels, const Bytes& texels) {
  Bytes file;
  stbi_write_png_to_func(collect, &file, size.width, size.height, channels, texels.data(), 0);
  return file;
}

Bytes jpeg_of(Size size, int channels, const Bytes& texels) {
  Bytes file;
  stbi_write_jpg_to_func(collect, &file, size.width, size.height, channels, texels.data(), 100);
  return file;
}

Bytes made_by_ffmpeg(const std::string& generator, const std::string& extension, const Words& options) {
  const Scratch scratch;
  Words command{"ffmpeg", "-v", "error", "-f", "lavfi", "-i", generator};
  command.insert(command.end(), options.begin(), options.end());
  command.push_back(scratch.path("made." + extension));
  if (const Outcome outcome = run(command); outcome.status != 0) throw std::runtime_error(outcome.err);
  return read_file(command.back());
}

Media media_with(MediaKind kind, const std::vector<Bytes>& files) {
  Media media{.kind = kind, .state = MediaState::file, .files = files};
  for (std::size_t i = 0; i < files.size(); ++i) media.paths.push_back("file" + std::to_string(i));
  return media;
}

}  // namespace fragplay::test
