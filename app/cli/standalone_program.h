#pragma once

#include <cstdint>

#include "base/error.h"
#include "demo/demo.h"
#include "page/page.h"

// The players that `pack` joins to a bundle.
namespace fragplay::cli {

enum class System : std::uint8_t { gnu_linux, windows, web };

struct PlayerChoice {
  System system = System::gnu_linux;
  bool gpu_only = false;
  bool plain_media = false;  // see has_plain_media()
};

// The program to which a bundle is appended, from beside fragplay in a build tree or from where it is installed.
// Throws Error.
[[nodiscard]] Bytes read_player(const PlayerChoice& choice);
[[nodiscard]] page::Player read_web_player();

// Whether it has no sound, and each input is a still picture, a volume or blank, as the smallest player needs.
[[nodiscard]] bool has_plain_media(const Demo& demo);

}  // namespace fragplay::cli
