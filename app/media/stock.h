#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "demo/demo.h"

// The media that shadertoy.com offers to every shader. fragplay knows their names and shapes, and ships none of them.
namespace fragplay::media {

// What a stand-in for a stock file shows.
enum class Look : std::uint8_t {
  noise,
  shifted_noise,
  blue_noise,
  bayer,
  font,
  sprites,
  street,
  wood,
  rust,
  tiles,
  pebbles,
  rock,
  veins,
  stars,
  forest,
  courtyard,
  hall,
  chequer,
  terminal,
  motion,  // video and music
};

struct Stock {
  const char* name;
  const char* file;  // the base name; of the first face, for a cubemap
  MediaKind kind;
  int id;
  const char* site_id;  // empty where unknown
  Size size;            // a volume is as deep as it is wide; zero for music
  int channels;         // with 1, it reads as (r, 0, 0, 1)
  Look look;
  std::uint32_t dark = 0, light = 0;  // a look-alike's colours, as 0xRRGGBB
};

[[nodiscard]] std::span<const Stock> stock_media();

// By the base name of a path or address, in either case. Null if it is not a stock file.
[[nodiscard]] const Stock* find_stock_file(std::string_view path);
// By the API's number ("30") or the site's id ("Xsf3zn"). Null if there is none.
[[nodiscard]] const Stock* find_stock_id(std::string_view id);
// The entry for the first path of `media`, if it is of the same kind. Else null.
[[nodiscard]] const Stock* find_stock(const Media& media);

// What a stand-in for `media` resembles: that stock file, or a picture that another host has by that name. Else null.
[[nodiscard]] const Stock* model_for(const Media& media);

// An unresolved Media with the stock file's kind, paths and red_only.
[[nodiscard]] Media media_of(const Stock& stock);

// The six files of a cubemap as the site names them: `first`, then with _1 to _5 before the extension.
[[nodiscard]] std::vector<std::string> cube_face_paths(const std::string& first);

// What follows the last slash or backslash.
[[nodiscard]] std::string_view base_name(std::string_view path);

}  // namespace fragplay::media
