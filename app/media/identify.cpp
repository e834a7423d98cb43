#include "media/identify.h"

#include <algorithm>

#include "base/child_process.h"
#include "media/exr_file.h"
#include "media/ffmpeg.h"
#include "media/image_tags.h"
#include "media/picture.h"
#include "media/reel.h"
#include "media/texture.h"

namespace fragplay::media {
namespace {

bool needs_ffmpeg(MediaKind kind, ByteView file) {
  if (is_video(kind)) return !is_reel(file);
  if (is_audio(kind)) return !decode_wav(file);
  return kind != MediaKind::volume && picture_needs_ffmpeg(file);
}

}  // namespace

std::optional<MediaKind> kind_by_content(ByteView file) {
  if (is_volume(file)) return MediaKind::volume;
  if (is_reel(file) || (is_animated(file) && !is_cut_short(file))) return MediaKind::video;
  if (image_layout(file) || is_exr(file) || is_tiff(file) || is_webp(file)) return MediaKind::image;
  if (is_wav(file) || is_vorbis(file) || !mp3_frames(file).empty()) return MediaKind::music;
  return is_installed("ffmpeg") ? kind_through_ffmpeg(file) : std::nullopt;
}

bool lacks_ffmpeg(const Media& media) {
  if (media.files.empty() || is_installed("ffmpeg")) return false;
  return std::ranges::any_of(media.files, [&](const Bytes& file) { return needs_ffmpeg(media.kind, file); });
}

}  // namespace fragplay::media
