#include "../gallery.h"

asm(".pushsection .rodata\n"
    "fragplay_gallery_begin: .incbin \"" FRAGPLAY_GALLERY_BUNDLE
    "\"\n"
    "fragplay_gallery_end:\n"
    ".popsection\n");
extern "C" [[gnu::visibility("hidden")]] const std::uint8_t fragplay_gallery_begin[];
extern "C" [[gnu::visibility("hidden")]] const std::uint8_t fragplay_gallery_end[];

namespace fragplay::cli {

ByteView gallery_bundle() { return {fragplay_gallery_begin, fragplay_gallery_end}; }

}  // namespace fragplay::cli
