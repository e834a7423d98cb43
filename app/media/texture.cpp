#include "media/texture.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "media/formats.h"
#include "media/spectrum.h"
#include "media/stand_in.h"
#include "media/stock.h"

namespace fragplay::media {
namespace {

constexpr int kCubeFaces = 6;

TextureData blank_texture(const TextureLayout& layout) {
  TextureData blank{layout, Bytes(layout.byte_count())};
  for (std::size_t alpha = 3; alpha < blank.texels.size(); alpha += 4) blank.texels[alpha] = 255;
  return blank;
}

// Errors name the file, or the face, at fault.
TextureData decode_files(const Media& media, const Decoders& decoders) {
  const Colours colours = colours_of(media);
  TextureData whole;
  for (std::size_t i = 0; i < media.files.size(); ++i) {
    try {
      if (media.kind == MediaKind::image) return decoders.decode_picture(media.files[i], colours);
      if (media.kind == MediaKind::volume) return decode_volume(media.files[i]);
      TextureData face = decoders.decode_picture(media.files[i], colours);
      if (i == 0) whole.layout = face.layout;
      if (face.layout.format != whole.layout.format) {
        widen_to_floats(face);
        widen_to_floats(whole);
      }
      if (face.layout != whole.layout || face.layout.size.width != face.layout.size.height) {
        throw Error("", "does not fit its cubemap", "the six faces must be squares of one size");
      }
      check_decoded_size(kCubeFaces * TextureLayout{.size = face.layout.size}.byte_count());
      whole.texels.insert(whole.texels.end(), face.texels.begin(), face.texels.end());
    } catch (const Error& error) {
      throw error.in_file(i < media.paths.size() ? media.paths[i] : "");
    }
  }
  if (media.files.size() != kCubeFaces) throw Error("", "a cubemap needs six files", "give one for each face");
  whole.layout.shape = TextureShape::cube;
  whole.layout.depth = kCubeFaces;
  return whole;
}

void keep_red(TextureData& texture) {
  if (texture.layout.format == TexelFormat::rgba32f) {
    constexpr std::array<float, 3> kRest{0, 0, 1};
    for (std::size_t at = sizeof(float); at < texture.texels.size(); at += sizeof(Vec4)) {
      std::ranges::copy(bytes_of(kRest), &texture.texels[at]);
    }
  } else if (texture.layout.format == TexelFormat::rgba8) {
    texture.layout.format = TexelFormat::r8;
    Bytes red(texture.layout.byte_count());
    for (std::size_t i = 0; i < red.size(); ++i) red[i] = texture.texels[4 * i];
    texture.texels = std::move(red);
  }
}

}  // namespace

Colours colours_of(const Media& media) { return find_stock(media) ? Colours::as_stored : Colours::as_seen; }

TextureLayout substitute_layout(const Media& media) {
  const Stock* stock = model_for(media);
  const int side = media.state != MediaState::stand_in ? 1 : media.kind == MediaKind::volume ? 32 : 256;
  TextureLayout layout{.size = is_video(media.kind) ? kStandInVideoSize : stock ? stock->size : Size{side, side}};
  if (media.kind == MediaKind::cubemap) {
    layout.shape = TextureShape::cube;
    layout.depth = kCubeFaces;
  } else if (media.kind == MediaKind::volume) {
    layout.shape = TextureShape::volume;
    layout.depth = layout.size.width;
  }
  return layout;
}

void decode_srgb(const TextureData& texture, Bytes& linear) {
  const auto decoded = [](float value) {
    return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
  };
  std::array<float, 256> of_byte{};
  for (std::size_t byte = 0; byte < of_byte.size(); ++byte) of_byte[byte] = decoded(static_cast<float>(byte) / 255);
  const std::size_t stride = texel_bytes(texture.layout.format);
  linear.resize(texture.texels.size() / stride * sizeof(Vec4));
  for (std::size_t index = 0; index * stride < texture.texels.size(); ++index) {
    const std::uint8_t* const from = &texture.texels[index * stride];
    Vec4 texel{of_byte[from[0]], 0, 0, 1};
    if (texture.layout.format == TexelFormat::rgba8) {
      texel = {texel[0], of_byte[from[1]], of_byte[from[2]], static_cast<float>(from[3]) / 255};
    } else if (texture.layout.format == TexelFormat::rgba32f) {
      std::memcpy(texel.data(), from, sizeof texel);
      texel = {decoded(texel[0]), decoded(texel[1]), decoded(texel[2]), texel[3]};
    }
    std::memcpy(&linear[index * sizeof texel], texel.data(), sizeof texel);
  }
}

void flip_rows(TextureData& texture) {
  const auto [width, height] = texture.layout.size;
  const std::size_t row = width * texel_bytes(texture.layout.format);
  const std::size_t face = row * height;
  for (int slice = 0; slice < texture.layout.depth; ++slice) {
    std::uint8_t* top = &texture.texels[slice * face];
    for (std::uint8_t* bottom = top + face - row; top < bottom; top += row, bottom -= row) {
      std::swap_ranges(top, top + row, bottom);
    }
  }
  if (texture.layout.shape == TextureShape::cube) {
    std::swap_ranges(&texture.texels[2 * face], &texture.texels[3 * face], &texture.texels[3 * face]);
  }
}

TextureData decode_texture(const Media& media, bool flip, const Decoders& decoders) {
  if (is_audio(media.kind)) return silent_texture();
  TextureData texture;
  if (media.state == MediaState::file && !is_video(media.kind)) {
    texture = decode_files(media, decoders);
  } else {
    texture = blank_texture(substitute_layout(media));
    const bool is_painted = media.state == MediaState::stand_in && !is_video(media.kind) && decoders.paint_stand_in;
    if (is_painted) decoders.paint_stand_in(texture, model_for(media));
  }
  if (media.red_only) keep_red(texture);
  if (flip && media.kind != MediaKind::volume) flip_rows(texture);
  return texture;
}

}  // namespace fragplay::media
