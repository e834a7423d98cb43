// Linked ahead of the media library's stb_image, for the smallest player: see plain_media.cpp.
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_SIMD  // which gives the same pixels
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#include "../media/stb_image.c"
