// In place of media/picture.cpp. Whatever needs more than this was converted at packing.
#include "media/formats.h"
#include "media/picture.h"

namespace fragplay::media {

TextureData decode_picture(ByteView file, Colours /*colours*/) { return decode_image(file); }

}  // namespace fragplay::media
