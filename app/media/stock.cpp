#include "media/stock.h"

#include <algorithm>

namespace fragplay::media {
namespace {

// clang-format off
constexpr Stock kStockMedia[] = {
    {"Abstract 1", "52d2a8f514c4fd2d9866587f4d7b2a5bfa1a11a0e772077d7682deb8b3b517e5.jpg",
     MediaKind::image, 8, "XdX3Rn", {1024, 1024}, 3, Look::rock, 0x3a2a20, 0xc8b49a},
    {"Abstract 2", "bd6464771e47eed832c5eb2cd85cdc0bfc697786b903bfd30f890f9d4fc36657.jpg",
     MediaKind::image, 9, "4dX3Rn", {512, 512}, 3, Look::veins, 0x4a4238, 0xe4dccc},
    {"Abstract 3", "8979352a182bde7c3c651ba2b2f4e0615de819585cc37b7175bcefbca15a6683.jpg",
     MediaKind::image, 48, "XdXGzr", {1024, 1024}, 3, Look::rock, 0x30343a, 0xd4d0c8},
    {"Bayer", "85a6d68622b36995ccb98a89bbb119edf167c914660e4450d313de049320005c.png",
     MediaKind::image, 28, "Xdf3zn", {8, 8}, 1, Look::bayer},
    {"Blue Noise", "cb49c003b454385aa9975733aff4571c62182ccdda480aaba9a8d250014f00ec.png",
     MediaKind::image, 14854, "XsBSR3", {1024, 1024}, 4, Look::blue_noise},
    {"Font 1", "08b42b43ae9d3c0605da11d0eac86618ea888e62cdd9518ee8b9097488b31560.png",
     MediaKind::image, 49, "4dXGzr", {1024, 1024}, 4, Look::font},
    {"Gray Noise Medium", "0c7bf5fe9462d5bffbd11126e82908e39be3ce56220d900f633d58fb432e56f5.png",
     MediaKind::image, 17, "4dXGzn", {256, 256}, 1, Look::noise},
    {"Gray Noise Small", "0a40562379b63dfb89227e6d172f39fdce9022cba76623f1054a2c83d6c0ba5d.png",
     MediaKind::image, 15, "4sf3Rn", {64, 64}, 1, Look::noise},
    {"Lichen", "fb918796edc3d2221218db0811e240e72e340350008338b0c07a52bd353666a6.jpg",
     MediaKind::image, 7, "4sfGRn", {1024, 1024}, 3, Look::rust, 0x9aa04a, 0x6a665c},
    {"London", "8de3a3924cb95bd0e95a443fff0326c869f9d4979cd1d5b6e94e2a01f5be53e9.jpg",
     MediaKind::image, 5, "4dfGRn", {512, 512}, 3, Look::street, 0x4a423c, 0xc8d4e0},
    {"Nyancat", "cbcbb5a6cfb55c36f8f021fbb0e3f69ac96339a39fa85cd96f2017a2192821b5.png",
     MediaKind::image, 14, "Xsf3Rn", {256, 32}, 4, Look::sprites},
    {"Organic 1", "cd4c518bc6ef165c39d4405b347b51ba40f8d7a065ab0e8d2e4f422cbc1e8a43.jpg",
     MediaKind::image, 2, "XsXGRn", {1024, 1024}, 3, Look::veins, 0x2a1c10, 0xa88458},
    {"Organic 2", "92d7758c402f0927011ca8d0a7e40251439fba3a1dac26f5b8b62026323501aa.jpg",
     MediaKind::image, 10, "XsX3Rn", {1024, 1024}, 3, Look::rock, 0x40220e, 0xe0b070},
    {"Organic 3", "79520a3d3a0f4d3caa440802ef4362e99d54e12b1392973e4ea321840970a88a.jpg",
     MediaKind::image, 46, "Xsf3Rr", {1024, 1024}, 3, Look::veins, 0x34200f, 0xd0b494},
    {"Organic 4", "3871e838723dd6b166e490664eead8ec60aedd6b8d95bc8e2fe3f882f0fd90f0.jpg",
     MediaKind::image, 45, "4df3Rr", {1024, 1024}, 3, Look::pebbles, 0x241c14, 0xb0a48a},
    {"Pebbles", "ad56fba948dfba9ae698198c109e71f118a54d209c0ea50d77ea546abad89c57.png",
     MediaKind::image, 47, "4sf3Rr", {512, 512}, 1, Look::pebbles, 0x080808, 0xe0e0e0},
    {"RGBA Noise Medium", "f735bee5b64ef98879dc618b016ecf7939a5756040c2cde21ccb15e69a6e1cfb.png",
     MediaKind::image, 30, "Xsf3zn", {256, 256}, 4, Look::shifted_noise},
    {"RGBA Noise Small", "3083c722c0c738cad0f468383167a0d246f91af2bfa373e9c5c094fb8c8413e0.png",
     MediaKind::image, 16, "XdXGzn", {64, 64}, 4, Look::noise},
    {"Rock Tiles", "10eb4fe0ac8a7dc348a2cc282ca5df1759ab8bf680117e4047728100969e7b43.jpg",
     MediaKind::image, 1, "4dXGRn", {512, 512}, 3, Look::tiles, 0x3a3026, 0xc0ae90},
    {"Rusty Metal", "95b90082f799f48677b4f206d856ad572f1d178c676269eac6347631d4447258.jpg",
     MediaKind::image, 3, "4sXGRn", {512, 512}, 3, Look::rust, 0x5a2810, 0x8c9490},
    {"Stars", "e6e5631ce1237ae4c05b3563eda686400a401df4548d0f9fad40ecac1659c46c.jpg",
     MediaKind::image, 4, "XdfGRn", {512, 512}, 3, Look::stars, 0x02030a, 0xffffff},
    {"Wood", "1f7dca9c22f324751f2a5a59c9b181dfe3b5564a04b724c657732d0bf09c99db.jpg",
     MediaKind::image, 6, "XsfGRn", {1024, 1024}, 3, Look::wood, 0x4a240e, 0xb87840},
    {"Forest", "94284d43be78f00eb6b298e6d78656a1b34e2b91b34940d02f1ca8b22310e8a0.png",
     MediaKind::cubemap, 26, "XsX3zn", {256, 256}, 3, Look::forest, 0x1c2812, 0xc4dcf4},
    {"Forest Blurred", "0681c014f6c88c356cf9c0394ffe015acc94ec1474924855f45d22c3e70b5785.png",
     MediaKind::cubemap, 27, "4sX3zn", {64, 64}, 3, Look::forest, 0x1c2812, 0xc4dcf4},
    {"St. Peter's Basilica", "488bd40303a2e2b9a71987e48c66ef41f5e937174bf316d3ed0e86410784b919.jpg",
     MediaKind::cubemap, 24, "XdX3zn", {256, 256}, 3, Look::hall, 0x2c1a0e, 0xffe0a8},
    {"St. Peter's Basilica Blurred", "550a8cce1bf403869fde66dddf6028dd171f1852f4a704a465e1b80d23955663.png",
     MediaKind::cubemap, 25, "4dX3zn", {64, 64}, 3, Look::hall, 0x2c1a0e, 0xffe0a8},
    {"Uffizi Gallery", "585f9546c092f53ded45332b343144396c0b2d70d9965f585ebc172080d8aa58.jpg",
     MediaKind::cubemap, 22, "XsfGzn", {512, 512}, 3, Look::courtyard, 0x3a342c, 0xf4f8ff},
    {"Uffizi Gallery Blurred", "793a105653fbdadabdc1325ca08675e1ce48ae5f12e37973829c87bea4be3232.png",
     MediaKind::cubemap, 23, "4sfGzn", {64, 64}, 3, Look::courtyard, 0x3a342c, 0xf4f8ff},
    {"Grey Noise3D", "27012b4eadd0c3ce12498b867058e4f717ce79e10a99568cca461682d84a4b04.bin",
     MediaKind::volume, 39, "4sfGRr", {32, 32}, 1, Look::noise},
    {"RGBA Noise3D", "aea6b99da1d53055107966b59ac5444fc8bc7b3ce2d0bbb6a4a3cbae1d97f3aa.bin",
     MediaKind::volume, 40, "XdX3Rr", {32, 32}, 4, Look::noise},
    {"Britney Spears", "e81e818ac76a8983d746784b423178ee9f6cdcdf7f8e8d719341a6fe2d2ab303.webm",
     MediaKind::video, 12, "", {640, 360}, 4, Look::motion},
    {"Claude Van Damme", "35c87bcb8d7af24c54d41122dadb619dd920646a0bd0e477e7bdc6d12876df17.webm",
     MediaKind::video, 36, "", {640, 360}, 4, Look::motion},
    {"Commercial", "3405e48f74815c7baa49133bdc835142948381fbe003ad2f12f5087715731153.ogv",
     MediaKind::video, 29, "", {640, 360}, 4, Look::motion},
    {"Google Logo", "c3a071ecf273428bc72fc72b2dd972671de8da420a2d4f917b75d20e1c24b34c.ogv",
     MediaKind::video, 11, "", {640, 360}, 4, Look::motion},
    {"Electronebulae", "3c33c415862bb7964d256f4749408247da6596f2167dca2c86cc38f83c244aa6.mp3",
     MediaKind::music, 13, "", {0, 0}, 1, Look::motion},
    {"Experiment", "29de534ed5e4a6a224d2dfffab240f2e19a9d95f5e39de8898e850efdb2a99de.mp3",
     MediaKind::music, 18, "", {0, 0}, 1, Look::motion},
    {"Most Geometric Person", "48e2d9ef22ca6673330b8c38a260c87694d2bbc94c19fec9dfa4a1222c364a99.mp3",
     MediaKind::music, 35, "", {0, 0}, 1, Look::motion},
    {"Tropical Beeper", "894a09f482fb9b2822c093630fc37f0ce6cfec02b652e4e341323e4b6e4a4543.mp3",
     MediaKind::music, 20, "", {0, 0}, 1, Look::motion},
    {"XTrackTure", "ec8a6ea755d34600547a5353f21f0a453f9f55ff95514383b2d80b8d71283eda.mp3",
     MediaKind::music, 21, "", {0, 0}, 1, Look::motion},
    {"mentality", "a6a1cf7a09adfed8c362492c88c30d74fb3d2f4f7ba180ba34b98556660fada1.mp3",
     MediaKind::music, 19, "", {0, 0}, 1, Look::motion},
    {"ourpithyator", "d96b229eeb7a08d53adfcf1ff89e54c9ffeebed193d317d1a01cc8125c0f5cca.mp3",
     MediaKind::music, 34, "", {0, 0}, 1, Look::motion},
};

constexpr Stock kOtherHostsPictures[] = {
    {"", "texChecker", MediaKind::image, 1, "", {256, 256}, 3, Look::chequer, 0x000000, 0xffffff},
    {"", "texNoise", MediaKind::image, 2, "", {512, 512}, 3, Look::rock, 0x202020, 0xe0e0e0},
    {"", "texTex1", MediaKind::image, 3, "", {1024, 1024}, 3, Look::rust, 0x5a2810, 0x8c9490},
    {"", "texTex2", MediaKind::image, 4, "", {1024, 1024}, 3, Look::tiles, 0x3a3026, 0xc0ae90},
    {"", "texTex3", MediaKind::image, 5, "", {1024, 1024}, 3, Look::pebbles, 0x241c14, 0xb0a48a},
    {"", "texTex4", MediaKind::image, 6, "", {1024, 1024}, 3, Look::wood, 0x4a240e, 0xb87840},
    {"", "inputImage", MediaKind::image, 7, "", {512, 512}, 3, Look::street, 0x4a423c, 0xc8d4e0},
    {"", "startImage", MediaKind::image, 7, "", {512, 512}, 3, Look::street, 0x4a423c, 0xc8d4e0},
    {"", "terminal", MediaKind::image, 8, "", {1280, 720}, 3, Look::terminal},
};
// clang-format on

char ascii_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + ('a' - 'A')) : letter;
}

}  // namespace

std::span<const Stock> stock_media() { return kStockMedia; }

const Stock* find_stock_file(std::string_view path) {
  for (const Stock& stock : kStockMedia) {
    if (std::ranges::equal(base_name(path), std::string_view(stock.file), {}, ascii_lower)) return &stock;
  }
  return nullptr;
}

const Stock* find_stock_id(std::string_view id) {
  for (const Stock& stock : kStockMedia) {
    if (!id.empty() && (id == stock.site_id || id == std::to_string(stock.id))) return &stock;
  }
  return nullptr;
}

const Stock* find_stock(const Media& media) {
  const Stock* stock = media.paths.empty() ? nullptr : find_stock_file(media.paths.front());
  return stock && stock->kind == media.kind ? stock : nullptr;
}

const Stock* model_for(const Media& media) {
  for (const Stock& picture : kOtherHostsPictures) {
    if (media.kind == picture.kind && !media.paths.empty() && media.paths.front() == picture.file) return &picture;
  }
  return find_stock(media);
}

Media media_of(const Stock& stock) {
  return {
      .kind = stock.kind,
      .paths = stock.kind == MediaKind::cubemap ? cube_face_paths(stock.file) : std::vector<std::string>{stock.file},
      .red_only = stock.channels == 1 && stock.kind != MediaKind::music};
}

std::vector<std::string> cube_face_paths(const std::string& first) {
  const std::string_view name = base_name(first);
  const std::size_t extension = first.size() - name.size() + std::min(name.rfind('.'), name.size());
  std::vector<std::string> paths(6, first);
  for (std::size_t face = 1; face < paths.size(); ++face) paths[face].insert(extension, "_" + std::to_string(face));
  return paths;
}

std::string_view base_name(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

}  // namespace fragplay::media
