#pragma once

#include <string>
#include <string_view>

#include "base/bytes.h"

// What `pack` adds to a bundle to make a web page of it.
namespace fragplay::page {

// How each page starts.
inline constexpr std::string_view kMark = "<!doctype html>\n<!-- A demo, written by fragplay pack. -->\n";

// The files that the build of app/web makes.
struct Player {
  Bytes markup, script, wasm;
};

struct Page {
  std::string html;
  std::size_t player_bytes = 0;  // of those
};

// Throws an Error that names no file, if WebGL 2 cannot play a demo or a browser cannot hold the bundle.
[[nodiscard]] Page write(const Bytes& bundle, const Player& player);

}  // namespace fragplay::page
