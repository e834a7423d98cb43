#include "gallery.h"

extern "C" const std::uint8_t kGalleryFile[];
extern "C" const std::size_t kGalleryFileSize;

namespace fragplay::cli {

ByteView gallery_bundle() { return {kGalleryFile, kGalleryFileSize}; }

}  // namespace fragplay::cli
