#include "media/decoders.h"
#include "media/ffmpeg.h"
#include "media/picture.h"
#include "media/stand_in.h"

namespace fragplay::media {

constinit const Decoders kAllDecoders{decode_picture, paint_stand_in, open_feed, decode_compressed_audio, open_video};

}  // namespace fragplay::media
