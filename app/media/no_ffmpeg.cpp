// In place of ffmpeg.cpp in the standalone player, which starts no other program.
#include "media/ffmpeg.h"

namespace fragplay::media {

std::optional<Pcm> decode_with_ffmpeg(ByteView) { return std::nullopt; }

std::unique_ptr<Feed> open_video(ByteView, const std::string&, bool) { return nullptr; }

}  // namespace fragplay::media
