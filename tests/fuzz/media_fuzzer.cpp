// The decoders that run inside the process: pictures with their tags and profiles, reels, volumes, WAV and the
// resampler.

#include "media/audio.h"
#include "media/formats.h"
#include "media/image_tags.h"
#include "media/picture.h"
#include "media/reel.h"

namespace {

using namespace fragplay;

// Large pictures and long clips that are within the limits would only slow the search.
constexpr std::size_t kMostTexels = 1 << 18;

void decode_as_image(ByteView file) {
  (void)media::is_animated(file);
  (void)media::orientation_of(file);
  (void)media::colour_profile_of(file);
  (void)media::with_inks_as_rgba(file);
  if (media::picture_needs_ffmpeg(file)) return;
  const auto layout = media::picture_layout(file);
  if (layout && layout->size.area() <= kMostTexels) (void)media::decode_picture(file, media::Colours::as_seen);
}

void decode_as_reel(ByteView file) {
  if (media::is_reel(file)) media::open_reel(file, "input", true)->seek(0.5);
}

void decode_as_audio(ByteView file) {
  (void)media::plays_standalone(file);
  if (!media::decode_wav(file)) return;  // it would go to ffmpeg
  const Media music{
      .kind = MediaKind::music, .paths = {"input"}, .state = MediaState::file, .files = {{file.begin(), file.end()}}};
  (void)media::decode_audio(music, media::kAllDecoders);
}

void decode_as_volume(ByteView file) { (void)media::decode_volume(file); }

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const auto decode : {decode_as_image, decode_as_reel, decode_as_audio, decode_as_volume}) {
    try {
      decode({data, size});
    } catch (const Error&) {
      continue;
    }
  }
  return 0;
}
