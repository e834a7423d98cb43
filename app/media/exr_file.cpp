#include "media/exr_file.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfStdIO.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <mutex>

#include "demo/module_interface.h"
#include "media/formats.h"

namespace fragplay::media {
namespace {

TextureLayout layout_of_window(const Imath::Box2i& window) {
  const auto side = [](std::int64_t first, std::int64_t last) {
    return static_cast<int>(std::min<std::int64_t>(last - first + 1, INT32_MAX));
  };
  const TextureLayout layout{.format = TexelFormat::rgba32f,
                             .size = {side(window.min.x, window.max.x), side(window.min.y, window.max.y)}};
  check_picture_size(layout.size);
  check_decoded_size(layout.byte_count());
  return layout;
}

// Calls `read` with the open file, and turns the library's exceptions into ours.
template <class Read>
auto with_exr(ByteView file, const Read& read) {
  try {
    // The library sets memory aside for what a header claims, unless it has these limits.
    static std::once_flag limited;
    std::call_once(limited, [] {
      Imf::Header::setMaxImageSize(limits::kImageSide, limits::kImageSide);
      Imf::Header::setMaxTileSize(limits::kImageSide, limits::kImageSide);
    });
    Imf::StdISStream stream;
    stream.str(std::string(text_of(file)));
    Imf::InputFile exr(stream, 0);
    return read(exr);
  } catch (const Error&) {
    throw;
  } catch (const std::exception& error) {
    const std::string_view reason = error.what();
    const std::size_t after_name = reason.rfind("\". ");
    throw undecodable_image(std::string(reason.substr(after_name == std::string_view::npos ? 0 : after_name + 3)));
  }
}

// Which of the file's channels to show as red, green, blue and alpha.
std::array<std::string, 4> choose_channels(const Imf::ChannelList& channels) {
  const auto has = [&](const std::string& name) { return channels.findChannel(name) != nullptr; };
  if (has("R") || has("G") || has("B")) return {"R", "G", "B", "A"};
  if (has("RY")) throw undecodable_image("it has luminance and chroma in place of red, green and blue");
  if (has("Y")) return {"Y", "Y", "Y", "A"};
  // Renderers write several layers, such as ViewLayer.Combined.R.
  std::string layer;
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
    const std::string_view name = channel.name();
    if (name.ends_with(".R") && (layer.empty() || name.ends_with("Combined.R")))
      layer = name.substr(0, name.size() - 1);
  }
  if (!layer.empty()) return {layer + "R", layer + "G", layer + "B", layer + "A"};
  if (channels.begin() == channels.end()) throw undecodable_image("it has no channels");
  const std::string only = channels.begin().name();
  return {only, only, only, only == "A" ? "" : "A"};
}

std::vector<Vec4> read_data_window(Imf::InputFile& exr) {
  const Imath::Box2i window = exr.header().dataWindow();
  const Size size = layout_of_window(window).size;
  const std::array<std::string, 4> names = choose_channels(exr.header().channels());
  const bool grey = names[0] == names[1];
  std::vector<Vec4> pixels(size.area(), {0, 0, 0, 1});
  Imf::FrameBuffer slices;
  for (std::size_t part = 0; part < names.size(); ++part) {
    if (!exr.header().channels().findChannel(names[part]) || slices.findSlice(names[part])) continue;
    slices.insert(names[part],
                  Imf::Slice::Make(Imf::FLOAT, &pixels[0][part], window, sizeof(Vec4), sizeof(Vec4) * size.width));
  }
  exr.setFrameBuffer(slices);
  exr.readPixels(window.min.y, window.max.y);
  if (!grey) return pixels;
  for (Vec4& pixel : pixels) pixel[1] = pixel[2] = pixel[0];
  return pixels;
}

}  // namespace

bool is_exr(ByteView file) { return has_text(file, 0, "\x76\x2f\x31\x01"); }

TextureLayout exr_layout(ByteView file) {
  return with_exr(file, [](Imf::InputFile& exr) { return layout_of_window(exr.header().displayWindow()); });
}

TextureData decode_exr(ByteView file) {
  return with_exr(file, [](Imf::InputFile& exr) {
    const Imath::Box2i shown = exr.header().displayWindow();
    const Imath::Box2i stored = exr.header().dataWindow();
    TextureData picture{layout_of_window(shown)};
    const std::vector<Vec4> pixels = read_data_window(exr);
    picture.texels.resize(picture.layout.byte_count());
    const int left = std::max(shown.min.x, stored.min.x);
    const int right = std::min(shown.max.x, stored.max.x);
    const auto index_in = [&](const Imath::Box2i& window, int y) {
      return static_cast<std::size_t>(y - window.min.y) * (window.size().x + 1) + (left - window.min.x);
    };
    for (int y = std::max(shown.min.y, stored.min.y); left <= right && y <= std::min(shown.max.y, stored.max.y); ++y) {
      std::memcpy(&picture.texels[sizeof(Vec4) * index_in(shown, y)], &pixels[index_in(stored, y)],
                  sizeof(Vec4) * (right - left + 1));
    }
    return picture;
  });
}

}  // namespace fragplay::media
