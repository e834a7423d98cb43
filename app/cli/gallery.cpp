#include "gallery.h"

namespace fragplay::cli {

ByteView gallery_bundle() {
  static constexpr std::uint8_t kBundle[] = {
#include "gallery.inc"
  };
  return kBundle;
}

}  // namespace fragplay::cli
