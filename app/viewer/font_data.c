// The typeface, and the two stb libraries that Debian's Dear ImGui leaves to its user.
#define STB_RECT_PACK_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_rect_pack.h>
#include <stb/stb_truetype.h>

__asm__(
    ".pushsection .rodata\n"
    ".global fragplay_font, fragplay_font_end\n"
    "fragplay_font: .incbin \"" FRAGPLAY_FONT
    "\"\n"
    "fragplay_font_end:\n"
    ".popsection\n");
