#pragma once

#include "demo/texture_data.h"
#include "media/audio.h"
#include "media/stock.h"

// Generated substitutes for files that are missing. They keep the properties that shaders rely on, and otherwise only
// resemble the originals.
namespace fragplay::media {

inline constexpr Size kStandInVideoSize{640, 360};

// Fills an rgba8 texture of the stock file's shape, top row first. With no stock file, it draws a chequer.
void paint_stand_in(TextureData& texture, const Stock* stock);

// Fills an rgba8 texture with a figure that dances before a green screen, top row first.
void paint_stand_in_frame(TextureData& texture, double seconds);

// A loop of drums and notes that spans the spectrum.
[[nodiscard]] AudioClip stand_in_music();

// Fills a square rgba8 texture with 16 x 16 characters: coverage, the distance's slope in x and y, signed distance.
void paint_font_atlas(TextureData& texture);

inline constexpr Size kTerminalCells{80, 24};

// Fills an rgba8 texture with a few commands and their output, top row first.
void paint_terminal(TextureData& texture);

}  // namespace fragplay::media
