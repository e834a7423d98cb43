#include "cpu/tile_scheduler.h"

#include <algorithm>
#include <cstring>
#include <ranges>
#include <utility>

#include "cpu/flush_denormals.h"

namespace fragplay::cpu {
namespace {

constexpr Size kPlainPatch{128, kTileRows};
constexpr Size kGatedPatch{64, 4 * kTileRows};

Pixels rectangle(int columns, int rows, int lanes) {
  const Pixels row = (1U << std::min(columns, lanes)) - 1;
  Pixels pixels = 0;
  for (int index = 0; index < std::min(rows, kTileRows); ++index) pixels |= row << index * lanes;
  return pixels;
}

void copy_word(std::uint8_t* to, const std::uint8_t* from) { std::memcpy(to, from, sizeof(std::uint32_t)); }

}  // namespace

Size TileScheduler::patch_size(const Executable& executable) {
  return executable.gates().empty() ? kPlainPatch : kGatedPatch;
}

TileScheduler::TileScheduler(const Executable& executable)
    : executable_(executable), lanes_(executable.machine().lanes), whole_tile_(rectangle(lanes_, kTileRows, lanes_)) {
  // Every packed tile has at least two lenders, so there are always fewer of them than there are plain ones.
  const std::size_t count = executable.gates().empty() ? 1 : 2 * kGatedPatch.area() / (lanes_ * kTileRows);
  const TileLayout& layout = executable.layout();
  memory_ = AlignedMemory(count * layout.bytes());
  tiles_.resize(count);
  for (std::size_t index = 0; index < count; ++index) {
    tiles_[index].memory = memory_.data() + index * layout.bytes() + layout.bytes_below();
    tiles_[index].lenders.reserve(count);
  }
  for (auto* list : {&vacant_, &stopped_, &ready_}) list->reserve(count);
  const auto scalars = std::as_bytes(std::span(executable.first_scalars()));
  std::memcpy(tiles_.front().memory + layout.scalars_at(), scalars.data(), scalars.size());
}

void TileScheduler::begin_draw(const TileState& setting, const DrawInputs& inputs) {
  setting_ = &setting;
  inputs_ = &inputs;
  prepared_ = nullptr;
  stopped_.clear();
  ready_.clear();
  for (Tile& tile : tiles_) tile.knows_draw = false;
}

TileScheduler::Tile& TileScheduler::take_vacant() {
  const TileLayout& layout = executable_.layout();
  Tile& tile = *vacant_.back();
  vacant_.pop_back();
  if (!std::exchange(tile.knows_draw, true)) {
    new (tile.memory) TileState(*setting_);
    const Offset scalars_at = layout.scalars_at();
    std::memset(tile.waiting(), 0, scalars_at - TileLayout::mask_at(0));  // a cancelled draw leaves pixels waiting
    if (prepared_) {
      std::memcpy(tile.memory + scalars_at, prepared_->memory + scalars_at,
                  std::span(executable_.first_scalars()).size_bytes());
    } else {
      std::memcpy(tile.memory + scalars_at, inputs_, sizeof *inputs_);
      tile.state().resume = executable_.prologue();
      executable_.machine().run(tile.state(), *cancelled_);
      prepared_ = &tile;
    }
  }
  // What idle pixels hold must not depend on which patch this worker happened to draw before.
  if (executable_.reads_idle_pixels() && !std::exchange(tile.knows_patch, true)) {
    std::memset(tile.memory - layout.bytes_below(), 0, layout.bytes_below());
  }
  return tile;
}

void TileScheduler::draw(const Patch& patch, const std::atomic<bool>& cancelled) {
  if (cancelled) return;
  const FlushDenormals flush;
  begin_patch(cancelled);
  for (int y = patch.y; y < std::min(patch.y + patch.size.height, patch.area.height); y += kTileRows) {
    for (int x = patch.x; x < std::min(patch.x + patch.size.width, patch.area.width); x += lanes_) {
      start(take_vacant(), x, y, patch.area);
    }
  }
  finish_patch();
}

// The spots are drawn as a picture that is one tile wide.
void TileScheduler::draw(const SpotList& list, std::uint32_t* colours, const std::atomic<bool>& cancelled) {
  static_assert(SpotList::kLongest <= std::size_t{kGatedPatch.width} * kGatedPatch.height);
  if (cancelled) return;
  const int count = static_cast<int>(list.spots.size());
  const Size area{lanes_, static_cast<int>(round_up(count, lanes_ * kTileRows)) / lanes_};
  // Each four spots in a row of the list make a quad.
  const auto place_of = [lanes = lanes_](int spot) {
    return (spot & -(2 * lanes)) | (spot & 2) * (lanes / 2) | (spot & (2 * lanes - 4)) / 2 | (spot & 1);
  };
  // A quad that sticks out of the picture must keep its shape.
  const int last_x = list.quad_side == 1 ? setting_->target.width - 1 : UINT16_MAX;
  const int last_y = list.quad_side == 1 ? setting_->target.height - 1 : UINT16_MAX;
  std::array<float, SpotList::kLongest> xs, ys;
  for (int spot = 0; spot < area.width * area.height; ++spot) {
    const auto [x, y] = list.spots[std::min(spot, count - 1)];
    xs[place_of(spot)] = static_cast<float>(std::min<int>(x, last_x)) + 0.5F;
    ys[place_of(spot)] = static_cast<float>(std::min<int>(y, last_y)) + 0.5F;
  }

  alignas(AlignedMemory::kAlignment) std::array<std::uint32_t, SpotList::kLongest> drawn;
  const FlushDenormals flush;
  begin_patch(cancelled);
  for (int y = 0; y < area.height; y += kTileRows) {
    Tile& tile = take_vacant();
    tile.state().target = {.origin = reinterpret_cast<std::uint8_t*>(drawn.data()), .pitch = lanes_};
    tile.state().centres = {&xs[y * lanes_], &ys[y * lanes_]};
    tile.state().derivative_scale = 1 / static_cast<float>(list.quad_side);
    start(tile, 0, y, area);
  }
  finish_patch();
  for (int spot = 0; spot < count; ++spot) colours[spot] = drawn[place_of(spot)];
}

void TileScheduler::begin_patch(const std::atomic<bool>& cancelled) {
  cancelled_ = &cancelled;
  vacant_.clear();
  for (Tile& tile : std::views::reverse(tiles_)) {
    tile.knows_patch = false;
    vacant_.push_back(&tile);
  }
}

void TileScheduler::finish_patch() {
  while (!ready_.empty() || !stopped_.empty()) {
    if (ready_.empty()) {
      serve_earliest_gate();
    } else {
      Tile& tile = *ready_.back();
      ready_.pop_back();
      run(tile);
    }
  }
}

void TileScheduler::start(Tile& tile, int x, int y, Size area) {
  TileState& state = tile.state();
  const int columns = area.width - x;
  const int rows = area.height - y;
  const bool whole = columns >= lanes_ && rows >= kTileRows;
  state.x = x;
  state.y = y;
  state.writable = whole ? whole_tile_ : rectangle(columns, rows, lanes_);
  // Pixels outside complete the quads of those inside.
  state.active = whole ? whole_tile_ : rectangle((columns + 1) & ~1, (rows + 1) & ~1, lanes_);
  state.resume = executable_.tile_entry();
  state.unpack = 0;
  run(tile);
}

void TileScheduler::run(Tile& tile) {
  const Stop stop = executable_.machine().run(tile.state(), *cancelled_);
  if (stop == Stop::gate) return stopped_.push_back(&tile);
  if (stop == Stop::unpack) unpack(tile);
  vacant_.push_back(&tile);
}

bool TileScheduler::can_share(const Tile& a, const Tile& b) const {
  return a.state().gate == b.state().gate &&
         std::ranges::all_of(executable_.gates()[a.state().gate].scalars_in, [&](Offset at) {
           return std::memcmp(a.memory + at, b.memory + at, sizeof(std::uint32_t)) == 0;
         });
}

// The tiles that are furthest behind go first, so that they can catch up with the others and join them.
void TileScheduler::serve_earliest_gate() {
  const auto first = std::ranges::min_element(
      stopped_, {}, [](const Tile* tile) { return std::pair(tile->state().gate, tile->state().gate_round); });
  Tile& leader = **first;
  stopped_.erase(first);

  Tile& packed = *vacant_.back();
  packed.lenders.assign(1, &leader);
  int room = lanes_ * kTileRows - 1 - leader.state().active_count;  // the last pixel is kept for pack()
  std::erase_if(stopped_, [&](Tile* other) {
    const int count = other->state().active_count;
    if (count > room || !can_share(leader, *other)) return false;
    room -= count;
    packed.lenders.push_back(other);
    return true;
  });
  if (packed.lenders.size() == 1) return run(leader);
  pack(take_vacant());
  run(packed);
}

int TileScheduler::list_lent_pixels(const Tile& packed) {
  int count = 0;
  for (const Tile* lender : packed.lenders) {
    for_each_pixel(lender->state().active,
                   [&](int pixel) { lent_pixels_[count++] = lender->memory + pixel * sizeof(std::uint32_t); });
  }
  return count;
}

void TileScheduler::pack(Tile& packed) {
  const Tile& leader = *packed.lenders.front();
  const Executable::LinkedGate& gate = executable_.gates()[leader.state().gate];
  const int count = list_lent_pixels(packed);
  for (const Offset at : gate.scalars_in) copy_word(packed.memory + at, leader.memory + at);
  for (const Offset at : gate.registers_in) {
    std::uint8_t* const to = packed.memory + at;
    for (int pixel = 0; pixel < count; ++pixel) copy_word(to + pixel * sizeof(std::uint32_t), lent_pixels_[pixel] + at);
  }
  packed.gate = &gate;
  packed.state().active = (Pixels{1} << count) - 1;
  packed.state().resume = gate.past_gate;
  packed.state().unpack = gate.unpack;
  // With one pixel waiting at the block's end, the tile gets to the `unpack` after it even if all others leave early.
  packed.waiting()[gate.mask] = whole_tile_ ^ whole_tile_ >> 1;
}

void TileScheduler::unpack(Tile& packed) {
  const Executable::LinkedGate& gate = *packed.gate;
  const int count = list_lent_pixels(packed);
  for (const Offset at : gate.registers_out) {
    const std::uint8_t* const from = packed.memory + at;
    for (int pixel = 0; pixel < count; ++pixel)
      copy_word(lent_pixels_[pixel] + at, from + pixel * sizeof(std::uint32_t));
  }
  packed.waiting()[gate.mask] = packed.state().active;
  for (std::uint32_t mask = 0; mask <= gate.mask; ++mask) {
    Pixels arrived = std::exchange(packed.waiting()[mask], 0);
    for (auto lender = packed.lenders.begin(); lender != packed.lenders.end() && arrived != 0; ++lender) {
      Pixels own = 0;
      for_each_pixel((*lender)->state().active, [&](int pixel) {
        own |= (arrived & 1) << pixel;
        arrived >>= 1;
      });
      (*lender)->waiting()[mask] |= own;
    }
  }
  for (Tile* lender : packed.lenders) {
    for (const Offset at : gate.scalars_out) copy_word(lender->memory + at, packed.memory + at);
    lender->state().active = 0;
    lender->state().resume = gate.block_end;
    ready_.push_back(lender);
  }
}

}  // namespace fragplay::cpu
