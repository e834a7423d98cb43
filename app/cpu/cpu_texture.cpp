#include "cpu/cpu_texture.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "cpu/cube_edges.h"
#include "cpu/mipmaps.h"

namespace fragplay::cpu {
namespace {

float half_to_float(std::uint16_t half) {
  const int exponent = half >> 10 & 31;
  const int fraction = half & 1023;
  float size = std::ldexp(static_cast<float>(fraction + (exponent != 0 ? 1024 : 0)), std::max(exponent, 1) - 25);
  if (exponent == 31)
    size = fraction != 0 ? std::numeric_limits<float>::quiet_NaN() : std::numeric_limits<float>::infinity();
  return half >> 15 ? -size : size;
}

std::uint16_t float_to_half(float number) {
  const float size = std::abs(number);
  const int sign = std::signbit(number) ? 0x8000 : 0;
  if (!(size < 65520)) return sign | (std::isnan(number) ? 0x7e00 : 0x7c00);
  const int exponent = size == 0 ? -14 : std::max(std::ilogb(size), -14);
  return sign | ((exponent + 14) * 1024 + static_cast<int>(std::lrint(std::ldexp(size, 10 - exponent))));
}

// Each of `count` values becomes one of another type.
template <class From, class To, class Convert>
void convert_row(const std::uint8_t* from, std::uint8_t* to, int count, Convert convert) {
  for (int index = 0; index < count; ++index) {
    From value;
    std::memcpy(&value, from + index * sizeof(From), sizeof value);
    const To converted = convert(value);
    std::memcpy(to + index * sizeof(To), &converted, sizeof converted);
  }
}

}  // namespace

CpuTexture::CpuTexture(const TextureSpec& spec)
    : Texture(spec), texel_bytes_(holds_floats(spec.layout.format) ? 16 : 4) {
  const TextureLayout& layout = spec.layout;
  // A tile's row may be read and written whole, also where it sticks out to the right.
  const std::size_t margin = kMostLanes;
  std::vector<std::size_t> origins;
  std::size_t texels = margin;
  for (int index = 0; index < (spec.mipmapped ? layout.level_count() : 1); ++index) {
    Level level{.width = std::max(layout.size.width >> index, 1),
                .height = std::max(layout.size.height >> index, 1),
                .depth = layout.shape == TextureShape::volume ? std::max(layout.depth >> index, 1) : layout.depth};
    level.pitch = static_cast<std::int32_t>(round_up(level.width, margin) + margin);
    level.slice_pitch = level.pitch * (level.height + 2);
    origins.push_back(texels + level.pitch);
    texels += static_cast<std::size_t>(level.slice_pitch) * level.depth;
    if (texels > std::numeric_limits<std::int32_t>::max()) throw std::bad_alloc();
    levels_.push_back(level);
  }
  memory_ = AlignedMemory(texels * texel_bytes_);
  for (std::size_t index = 0; index < levels_.size(); ++index)
    levels_[index].origin = memory_.data() + origins[index] * texel_bytes_;
  if (layout.format == TexelFormat::r8) clear();
}

std::uint8_t* CpuTexture::texel(const Level& level, int x, int y, int slice) const {
  const std::ptrdiff_t index = x + std::ptrdiff_t{y} * level.pitch + std::ptrdiff_t{slice} * level.slice_pitch;
  return level.origin + index * static_cast<std::ptrdiff_t>(texel_bytes_);
}

void CpuTexture::note_change() {
  is_blank_ = false;
  borders_repeat_.reset();
}

void CpuTexture::upload(ByteView texels) {
  note_change();
  const Level& level = levels_.front();
  const std::size_t bytes = row_bytes(spec().layout);
  for (int row = 0; row < level.height * level.depth; ++row) {
    const std::uint8_t* const from = texels.data() + row * bytes;
    std::uint8_t* const to = texel(level, 0, row % level.height, row / level.height);
    if (spec().layout.format == TexelFormat::r8) {
      convert_row<std::uint8_t, std::uint32_t>(from, to, level.width,
                                               [](std::uint8_t red) { return 0xff000000 | red; });
    } else if (spec().layout.format == TexelFormat::rgba16f) {
      convert_row<std::uint16_t, float>(from, to, 4 * level.width, half_to_float);
    } else {
      std::memcpy(to, from, bytes);
    }
  }
}

void CpuTexture::read(std::span<std::uint8_t> texels) const {
  const Level& level = levels_.front();
  const std::size_t bytes = row_bytes(spec().layout);
  for (int row = 0; row < level.height * level.depth; ++row) {
    const std::uint8_t* const from = texel(level, 0, row % level.height, row / level.height);
    std::uint8_t* const to = texels.data() + row * bytes;
    if (spec().layout.format == TexelFormat::r8) {
      convert_row<std::uint32_t, std::uint8_t>(from, to, level.width, [](std::uint32_t rgba) { return rgba & 0xff; });
    } else if (spec().layout.format == TexelFormat::rgba16f) {
      convert_row<float, std::uint16_t>(from, to, 4 * level.width, float_to_half);
    } else {
      std::memcpy(to, from, bytes);
    }
  }
}

void CpuTexture::clear() {
  if (!is_blank_) std::memset(memory_.data(), 0, memory_.size());
  is_blank_ = true;
  if (spec().layout.format != TexelFormat::r8) return;
  for (std::size_t alpha = 3; alpha < memory_.size(); alpha += 4) memory_.data()[alpha] = 0xff;
}

void CpuTexture::copy_from(const CpuTexture& other) {
  note_change();
  const Level& from = other.levels_.front();
  const Level& to = levels_.front();
  for (int y = 0; y < std::min(from.height, to.height); ++y) {
    std::memcpy(texel(to, 0, y, 0), other.texel(from, 0, y, 0), std::min(from.width, to.width) * texel_bytes_);
  }
}

void CpuTexture::build_mipmaps(ThreadPool& pool) {
  if (is_blank_) return;
  note_change();
  for (std::size_t index = 1; index < levels_.size(); ++index) {
    shrink_level(levels_[index - 1], levels_[index], holds_floats(spec().layout.format), pool);
  }
}

Level CpuTexture::begin_drawing(int slice) {
  note_change();
  Level level = levels_.front();
  level.origin = texel(level, 0, 0, slice);
  return level;
}

Rows CpuTexture::rows() const { return {levels_.front().origin, levels_.front().pitch * texel_bytes_}; }

BoundTexture CpuTexture::bind(const Sampler& sampler, bool again) const {
  // Without `repeat` the border has no weight, but must not bring in a NaN from the far side unless another channel
  // needs it there.
  const bool is_cube = spec().layout.shape == TextureShape::cube;
  const bool repeats = !is_cube && (sampler.wrap == Wrap::repeat || (again && borders_repeat_ == true));
  if (!is_blank_ && sampler.filter != Filter::nearest && borders_repeat_ != repeats) {
    for (const Level& level : levels_) is_cube ? fill_cube_border(level) : fill_flat_border(level, repeats);
    borders_repeat_ = repeats;
  }
  return {levels_.data(), static_cast<int>(levels_.size()), spec().layout.shape, spec().layout.format, sampler};
}

void CpuTexture::fill_flat_border(const Level& level, bool repeats) const {
  const int right = level.width - 1;
  const int top = level.height - 1;
  for (int slice = 0; slice < level.depth; ++slice) {
    for (int y = 0; y <= top; ++y) {
      std::memcpy(texel(level, -1, y, slice), texel(level, repeats ? right : 0, y, slice), texel_bytes_);
      std::memcpy(texel(level, right + 1, y, slice), texel(level, repeats ? 0 : right, y, slice), texel_bytes_);
    }
    const std::size_t bytes = (level.width + 2) * texel_bytes_;
    std::memcpy(texel(level, -1, -1, slice), texel(level, -1, repeats ? top : 0, slice), bytes);
    std::memcpy(texel(level, -1, top + 1, slice), texel(level, -1, repeats ? 0 : top, slice), bytes);
  }
}

void CpuTexture::fill_cube_border(const Level& level) const {
  const int side = level.width;
  if (level.height != side || level.depth != 6) return;
  for (int face = 0; face < 6; ++face) {
    for (int along = 0; along < side; ++along) {
      for (const auto& [x, y] : {std::pair(-1, along), {side, along}, {along, -1}, {along, side}}) {
        const auto [from_x, from_y, from_face] = over_the_edge({x, y, face}, side);
        std::memcpy(texel(level, x, y, face), texel(level, from_x, from_y, from_face), texel_bytes_);
      }
    }
    // Three faces meet at a corner, so the fourth texel there is their mean.
    for (const auto& [x, y] : {std::pair(-1, -1), {side, -1}, {-1, side}, {side, side}}) {
      const int inner_x = std::clamp(x, 0, side - 1);
      const int inner_y = std::clamp(y, 0, side - 1);
      average_texels(
          {texel(level, inner_x, inner_y, face), texel(level, x, inner_y, face), texel(level, inner_x, y, face)},
          texel(level, x, y, face), holds_floats(spec().layout.format));
    }
  }
}

}  // namespace fragplay::cpu
