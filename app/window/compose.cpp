// Nothing but compose() belongs here: the GPU-only players leave this file out of their link.
#include "window/picture.h"

#include <algorithm>
#include <utility>

namespace fragplay::window {
namespace {

// Where a screen pixel's centre falls between two of the picture's.
struct Tap {
  int first = 0;
  int second = 0;
  std::uint32_t weight = 0;  // of the second, out of 256
};

Tap tap_for(int index, int screen_side, int picture_side) {
  const auto centre = (std::int64_t{2} * index + 1) * picture_side * 128 / screen_side - 128;
  const auto position = static_cast<int>(std::max<std::int64_t>(centre, 0));
  return {position >> 8, std::min((position >> 8) + 1, picture_side - 1), static_cast<std::uint32_t>(position & 255)};
}

std::uint32_t to_screen(std::uint32_t pixel) {
  return 0xFF000000 | (pixel & 0xFF) << 16 | (pixel & 0xFF00) | (pixel >> 16 & 0xFF);
}

// Byte by byte in 16 bits, which compilers turn into vector code.
void mix_rows(const std::uint32_t* a, const std::uint32_t* b, std::uint32_t weight, int width, std::uint32_t* out) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(a);
  const auto* second = reinterpret_cast<const std::uint8_t*>(b);
  auto* mixed = reinterpret_cast<std::uint8_t*>(out);
  const auto give = static_cast<std::uint16_t>(weight);
  const auto keep = static_cast<std::uint16_t>(256 - weight);
  for (int i = 0; i < 4 * width; ++i) {
    mixed[i] = static_cast<std::uint16_t>(first[i] * keep + second[i] * give + 128) >> 8;
  }
}

// Each of the picture's rows is widened once; a screen row is then a mix of two widened rows.
void stretch(const Picture& picture, Size size, std::uint32_t* screen) {
  struct WideRow {
    int index = -1;
    std::vector<std::uint32_t> pixels;
  };
  std::vector<Tap> columns(size.width);
  for (int x = 0; x < size.width; ++x) columns[x] = tap_for(x, size.width, picture.size.width);
  std::vector<std::uint32_t> narrow(picture.size.width);
  const auto widen = [&](WideRow& row, int index) {
    if (std::exchange(row.index, index) == index) return;
    const std::uint32_t* source = &picture.pixels[narrow.size() * index];
    std::transform(source, source + narrow.size(), narrow.begin(), to_screen);
    row.pixels.resize(columns.size());
    std::transform(columns.begin(), columns.end(), row.pixels.begin(),
                   [&](const Tap& tap) { return mix_pixels(narrow[tap.first], narrow[tap.second], tap.weight); });
  };

  WideRow lower;
  WideRow upper;
  for (int y = 0; y < size.height; ++y) {
    const Tap tap = tap_for(y, size.height, picture.size.height);
    if (upper.index == tap.first && lower.index != tap.first) std::swap(lower, upper);
    widen(lower, tap.first);
    widen(upper, tap.second);
    mix_rows(lower.pixels.data(), upper.pixels.data(), tap.weight, size.width,
             screen + columns.size() * (size.height - 1 - y));
  }
}

}  // namespace

void compose(const Picture& picture, const Layer& overlay, Size size, std::uint32_t* screen) {
  const auto width = static_cast<std::size_t>(size.width);
  if (picture.pixels.empty()) {
    std::fill_n(screen, size.area(), to_screen(0));
  } else if (picture.size == size) {
    for (int y = 0; y < size.height; ++y) {
      const std::uint32_t* source = &picture.pixels[width * (size.height - 1 - y)];
      std::transform(source, source + width, screen + width * y, to_screen);
    }
  } else {
    stretch(picture, size, screen);
  }

  for (const Patch& patch : overlay) {
    const Size visible = visible_size(patch, size);
    for (int y = 0; y < visible.height && visible.width > 0; ++y) {
      const std::uint32_t* source = &patch.pixels[static_cast<std::size_t>(patch.size.width) * y];
      std::uint32_t* row = screen + width * (patch.y + y) + patch.x;
      for (int x = 0; x < visible.width; ++x) {
        row[x] = blend_over(to_screen(source[x]) & (source[x] | 0x00FFFFFF), row[x]);
      }
    }
  }
}

}  // namespace fragplay::window
