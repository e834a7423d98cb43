#pragma once

#include <atomic>
#include <vector>

#include "base/rounding.h"
#include "cpu/aligned_memory.h"
#include "cpu/draft/spot.h"
#include "cpu/executable.h"
#include "cpu/ir/draw_inputs.h"

namespace fragplay::cpu {

// Runs the tiles of one worker.
//
// A tile that comes to a gate with few active pixels stops there, while the other tiles of its patch run. Then tiles
// that wait at the same gate lend their pixels to a new, fuller tile. That one runs to the end of the gate's block and
// hands back the results, and the lenders go on from there. It may stop at a gate and lend in its turn, as happens
// round after round in a long loop.
class alignas(64) TileScheduler {
 public:
  // A rectangle of whole tiles, of which only the pixels within `area` are drawn.
  struct Patch {
    int x, y;
    Size size;
    Size area;
  };

  explicit TileScheduler(const Executable& executable);

  // The size of a patch. It does not depend on the number of workers, so neither can the picture.
  [[nodiscard]] static Size patch_size(const Executable& executable);

  // Once a draw. `setting` says what to read and where to draw; both must last for the draw.
  void begin_draw(const TileState& setting, const DrawInputs& inputs);
  // Stops early once `cancelled` is set.
  void draw(const Patch& patch, const std::atomic<bool>& cancelled);
  // The same for pixels anywhere, whose rgba8 goes to `colours` and not to the target. One draw cannot have both kinds.
  void draw(const SpotList& list, std::uint32_t* colours, const std::atomic<bool>& cancelled);

 private:
  struct Tile {
    std::uint8_t* memory = nullptr;  // where its TileState is
    bool knows_draw = false, knows_patch = false;
    const Executable::LinkedGate* gate = nullptr;  // of a packed tile: where its pixels came from
    std::vector<Tile*> lenders;                    // their pixels lie in it in this order

    [[nodiscard]] TileState& state() const { return *reinterpret_cast<TileState*>(memory); }
    [[nodiscard]] Pixels* waiting() const { return reinterpret_cast<Pixels*>(memory + TileLayout::mask_at(0)); }
  };

  void begin_patch(const std::atomic<bool>& cancelled);
  void finish_patch();
  Tile& take_vacant();
  void start(Tile& tile, int x, int y, Size area);
  void run(Tile& tile);
  void serve_earliest_gate();
  [[nodiscard]] bool can_share(const Tile& a, const Tile& b) const;
  void pack(Tile& packed);
  void unpack(Tile& packed);
  [[nodiscard]] int list_lent_pixels(const Tile& packed);

  const Executable& executable_;
  int lanes_;
  Pixels whole_tile_;
  AlignedMemory memory_;
  std::vector<Tile> tiles_;
  std::vector<Tile*> vacant_, stopped_, ready_;
  std::array<std::uint8_t*, kTileRows * kMostLanes>
      lent_pixels_{};  // each in its lender's memory, less a register's offset
  const TileState* setting_ = nullptr;
  const DrawInputs* inputs_ = nullptr;
  const Tile* prepared_ = nullptr;  // one that has run this draw's prologue
  const std::atomic<bool>* cancelled_ = nullptr;
};

// The patches that cover an area, row by row.
class PatchGrid {
 public:
  PatchGrid(const Executable& executable, Size area)
      : patch_(TileScheduler::patch_size(executable)), area_(area), across_(parts_of(area.width, patch_.width)) {}

  [[nodiscard]] int count() const { return across_ * parts_of(area_.height, patch_.height); }
  [[nodiscard]] TileScheduler::Patch operator[](int index) const {
    return {index % across_ * patch_.width, index / across_ * patch_.height, patch_, area_};
  }

 private:
  Size patch_;
  Size area_;
  int across_;
};

}  // namespace fragplay::cpu
