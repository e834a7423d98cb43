#include "media/picture.h"

#include <turbojpeg.h>

#include <memory>

#include "media/colour_profile.h"
#include "media/exr_file.h"
#include "media/ffmpeg.h"
#include "media/image_tags.h"

namespace fragplay::media {
namespace {

// stb_image gives no inks, only its own guess at their colours. Empty for a JPEG that has none.
std::optional<Raster> jpeg_inks(ByteView file) {
  const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
  Raster inks;
  int sampling = 0, space = 0;
  if (tjDecompressHeader3(decoder.get(), file.data(), file.size(), &inks.size.width, &inks.size.height, &sampling,
                          &space) != 0 ||
      (space != TJCS_CMYK && space != TJCS_YCCK)) {
    return std::nullopt;
  }
  check_picture_size(inks.size);
  inks.samples.resize(4 * inks.size.area());
  if (tjDecompress2(decoder.get(), file.data(), file.size(), inks.samples.data(), 0, 0, 0, TJPF_CMYK,
                    TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS) != 0) {
    throw undecodable_image(tjGetErrorStr2(decoder.get()));
  }
  for (std::uint8_t& ink : inks.samples) ink = 255 - ink;  // Adobe's files, which all others follow, hold the inverse.
  return inks;
}

std::optional<Raster> inks_of(ByteView file) {
  if (is_jpeg(file)) return jpeg_inks(file);
  const std::optional<Bytes> relabelled = with_inks_as_rgba(file);
  return relabelled ? std::optional(decode_raster(png_through_ffmpeg(*relabelled))) : std::nullopt;
}

ColourProfile profile_for(ByteView file, Colours colours) {
  return ColourProfile(colours == Colours::as_seen ? colour_profile_of(file) : Bytes());
}

}  // namespace

TextureData decode_picture(ByteView file, Colours colours) {
  if (is_cut_short(file)) throw undecodable_image("it is cut short");
  if (is_exr(file)) return decode_exr(file);
  if (is_plain_picture(file, colours)) return decode_image(file);

  ColourProfile profile = profile_for(file, colours);
  std::optional<Raster> raster = profile.is_cmyk() ? inks_of(file) : std::nullopt;
  const bool has_inks = raster.has_value();
  if (!has_inks && picture_needs_ffmpeg(file)) {
    const Bytes png = png_through_ffmpeg(file);
    raster = decode_raster(png);
    if (!profile.changes_colours()) profile = profile_for(png, colours);  // ffmpeg finds those of more formats
  } else if (!has_inks) {
    raster = decode_raster(file);
  }
  if (profile.is_cmyk() == has_inks) profile.convert_to_srgb(*raster);
  return texture_of(*std::move(raster), orientation_of(file));
}

std::optional<TextureLayout> picture_layout(ByteView file) {
  try {
    if (is_exr(file)) return exr_layout(file);
    if (is_volume(file)) return decode_volume(file).layout;
    if (!picture_needs_ffmpeg(file)) return image_layout(file);
    return TextureLayout{.size = size_through_ffmpeg(file)};
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool picture_needs_ffmpeg(ByteView file) { return !image_layout(file) && !is_exr(file) && !is_volume(file); }

bool is_plain_picture(ByteView file, Colours colours) {
  return !is_exr(file) && !picture_needs_ffmpeg(file) && !profile_for(file, colours).changes_colours();
}

}  // namespace fragplay::media
