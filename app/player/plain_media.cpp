// Linked ahead of the media library, this keeps audio inputs and stand-ins out of the smallest player.
// `fragplay pack` takes that player only for demos that have neither.
#include "media/audio.h"
#include "media/feed.h"
#include "media/stand_in.h"

namespace fragplay::media {

std::shared_ptr<const AudioClip> decode_audio(const Media&) { return nullptr; }

std::unique_ptr<Feed> open_feed(const Media&, bool) { return nullptr; }

void paint_stand_in(TextureData&, const Stock*) {}

}  // namespace fragplay::media
