#include "export/capture.h"

#include <algorithm>
#include <cstring>

#include "playback/host_memory.h"

namespace fragplay {
namespace {

constexpr int kMostWholeSide = 4096;  // what every Vulkan device can draw
constexpr int kMostTileSide = 2048;

struct ReadableCanvas {
  ReadableCanvas(const ShowPlayback& playback, Renderer& renderer, Size size)
      : texture(playback.create_canvas(size)), readback(renderer.create_readback(*texture)) {}

  std::unique_ptr<Texture> texture;
  std::unique_ptr<Readback> readback;
};

// Each slot is a canvas, whose texels go to the sink from wherever the renderer has them.
class WholeCapture final : public Capture {
 public:
  WholeCapture(ShowPlayback& playback, Renderer& renderer, double share, int slots)
      : playback_(playback), view_{.area = playback.size(), .share = share} {
    for (int slot = 0; slot < slots; ++slot) canvases_.emplace_back(playback, renderer, playback.size());
  }

  void draw(std::optional<int> slot, const std::function<void(double)>& /*on_tile*/) override {
    const ReadableCanvas& canvas = canvases_[slot.value_or(0)];
    playback_.draw_image(view_, *canvas.texture);
    if (slot) canvas.readback->start();
  }

  Rows wait(int slot) override { return canvases_[slot].readback->wait(); }

 private:
  ShowPlayback& playback_;
  View view_;
  std::vector<ReadableCanvas> canvases_;
};

// Each slot is a picture in the host's memory, put together from tiles: each while the next one is drawn.
class TiledCapture final : public Capture {
 public:
  TiledCapture(ShowPlayback& playback, Renderer& renderer, const TextureLayout& frame, const Sampling& sampling,
               int slots)
      : playback_(playback), frame_(frame), supersample_(sampling.supersample), average_(sampling.average) {
    // An even side keeps the 2 x 2 quads, and so the derivatives, as they are in one large draw.
    const int side = kMostTileSide / supersample_ / 2 * 2;
    const Size size = frame.size;
    for (int y = 0; y < size.height; y += side) {
      for (int x = 0; x < size.width; x += side) {
        tiles_.push_back({x, y, {std::min(side, size.width - x), std::min(side, size.height - y)}});
      }
    }
    // A discarded pixel shows the last frame's, so then no two tiles can share a canvas.
    const std::size_t canvases = playback.canvas_has_memory() ? tiles_.size() : std::min<std::size_t>(2, tiles_.size());
    const TextureLayout canvas{.format = frame.format, .size = view_of(tiles_.front()).area};
    check_memory_holds(slots * frame.byte_count() + 2 * canvases * canvas.byte_count(), "the picture");
    for (std::size_t made = 0; made < canvases; ++made) canvases_.emplace_back(playback, renderer, canvas.size);
    for (int slot = 0; slot < slots; ++slot) pictures_.emplace_back(frame.byte_count());
  }

  void draw(std::optional<int> slot, const std::function<void(double)>& on_tile) override {
    for (std::size_t index = 0; index < tiles_.size(); ++index) {
      playback_.draw_image(view_of(tiles_[index]), *canvas_of(index).texture);
      if (slot) canvas_of(index).readback->start();
      if (slot && index > 0) place(index - 1, pictures_[*slot]);
      on_tile(static_cast<double>(index) / static_cast<double>(tiles_.size()));
    }
    if (slot) place(tiles_.size() - 1, pictures_[*slot]);
  }

  Rows wait(int slot) override { return {pictures_[slot].data(), row_bytes(frame_)}; }

 private:
  struct Tile {
    int x, y;
    Size size;  // in pixels, not samples
  };

  [[nodiscard]] View view_of(const Tile& tile) const {
    const float scale = 1 / static_cast<float>(supersample_);
    return {{tile.size.width * supersample_, tile.size.height * supersample_},
            {scale, scale},
            {static_cast<float>(tile.x), static_cast<float>(tile.y)}};
  }

  [[nodiscard]] const ReadableCanvas& canvas_of(std::size_t tile) const { return canvases_[tile % canvases_.size()]; }

  void place(std::size_t index, Bytes& picture) {
    const Tile& tile = tiles_[index];
    const Rows drawn = canvas_of(index).readback->wait();
    const std::size_t pixel_bytes = texel_bytes(frame_.format);
    for (int row = 0; row < tile.size.height; ++row) {
      const Rows samples{drawn[row * supersample_], drawn.pitch};
      std::uint8_t* const pixels = &picture[(tile.y + row) * row_bytes(frame_) + tile.x * pixel_bytes];
      if (supersample_ == 1) {
        std::memcpy(pixels, samples.bottom, tile.size.width * pixel_bytes);
      } else {
        average_(samples, tile.size.width, pixels);
      }
    }
  }

  ShowPlayback& playback_;
  TextureLayout frame_;
  int supersample_;
  decltype(Sampling::average) average_;
  std::vector<Tile> tiles_;
  std::vector<ReadableCanvas> canvases_;
  std::vector<Bytes> pictures_;
};

}  // namespace

std::unique_ptr<Capture> create_capture(ShowPlayback& playback, Renderer& renderer, const TextureLayout& frame,
                                        const Sampling& sampling, int slots) {
  const double share = sampling.draft;
  const bool fits = share < 1 || std::max(frame.size.width, frame.size.height) <= kMostWholeSide;
  // Slots take turns, so they cannot be canvases that have to hold the last frame.
  if (sampling.supersample == 1 && fits && !playback.canvas_has_memory()) {
    return std::make_unique<WholeCapture>(playback, renderer, share, slots);
  }
  return std::make_unique<TiledCapture>(playback, renderer, frame, sampling, slots);
}

}  // namespace fragplay
