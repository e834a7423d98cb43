#include "cpu/draft/drafter.h"

#include <cstring>

namespace fragplay::cpu {
namespace {

constexpr int kDeepest = 6;
// The first lattice finds thin things only by chance, so it is as fine as this share of the pixels allows.
constexpr double kMostForFirstLattice = 0.25;
constexpr std::size_t kCensusSize = 16'384;
// Spots are listed column by column in bands of this many rows, so that those of a tile lie close together.
constexpr int kBandRows = 4 * kBlockSide;

// There are up to two candidates in a cell.
std::size_t most_spots_in_band(Size cells) { return 2 * round_up(cells.width, kBlockSide) * kBandRows; }

}  // namespace

Drafter::Drafter(const Machine& machine, ThreadPool& pool, Size size)
    : machine_(machine), pool_(pool), size_(size), censuses_(pool.workers()) {
  for (int depth = 1; depth <= kDeepest; ++depth) {
    const Size points = lattice_size(depth);
    const Size blocks{points.width, static_cast<int>(round_up(points.height, kBlockSide))};
    grids_.push_back({{points, Lattice::kColours}, {points, Lattice::kColours}, {{{blocks, 1}, {blocks, 1}}}});
  }
  bands_.resize(parts_of(lattice_size(1).height, kBandRows));
  spots_ = AlignedMemory(bands_.size() * most_spots_in_band(lattice_size(1)) * sizeof(Spot));
}

Size Drafter::lattice_size(int depth) const {
  return {parts_of(size_.width - 1, 1 << depth) + 1, parts_of(size_.height - 1, 1 << depth) + 1};
}

void Drafter::draw(const Job& job) {
  job_ = &job;
  affordable_ = job.pixels;
  int depth = 1;
  const auto is_too_fine = [&] {
    return static_cast<double>(lattice_size(depth).area()) > kMostForFirstLattice * job.pixels;
  };
  while (depth < kDeepest && is_too_fine()) ++depth;
  refine(Round::corners, depth);
  for (; depth > 0; --depth) {
    refine(Round::centres, depth);
    refine(Round::edges, depth);
  }
}

void Drafter::refine(Round round, int depth) {
  const std::array<Candidates, 2> candidates = candidates_of(round, depth);
  const int threshold = round == Round::corners ? std::numeric_limits<Shade>::min() : guess(round, depth, candidates);
  const std::span<const Spot> spots = pick(candidates, lattice_size(depth), threshold);
  shade(spots, round, depth);
  affordable_ -= static_cast<double>(spots.size());
}

std::array<Candidates, 2> Drafter::candidates_of(Round round, int depth) const {
  const int spacing = 1 << depth;
  const Size finer = lattice_size(depth - 1);
  // Those of the finer lattice with an odd or an even column and row.
  const auto of_finer = [&](int odd_x, int odd_y, int doubts) {
    const Size size{(finer.width + 1 - odd_x) / 2, (finer.height + 1 - odd_y) / 2};
    return Candidates{&grid(depth).doubts[doubts], size,    odd_x * spacing / 2,
                      odd_y * spacing / 2,         spacing, job_->in_quads};
  };
  if (round == Round::centres) return {of_finer(1, 1, 0)};
  if (round == Round::edges) return {of_finer(1, 0, 0), of_finer(0, 1, 1)};
  return {Candidates{grid(depth).doubts.data(), lattice_size(depth), 0, 0, spacing, job_->in_quads}};
}

CellRow Drafter::cell_row(Round round, int depth, int y) const {
  const auto& [corners, centres, doubts] = grid(depth);
  CellRow row{.number = y,
              .length = corners.size().width,
              .pitch = corners.pitch(),
              .corners = {corners.row(y - 1), corners.row(y), corners.row(y + 1), corners.row(y + 2)},
              .centres = {centres.row(y - 1), centres.row(y), centres.row(y + 1)},
              .doubts = {doubts[0].row(y), doubts[1].row(y)}};
  if (round == Round::centres) return row;
  const Size finer = lattice_size(depth - 1);
  row.length = parts_of(finer.width, 2);
  for (int odd = 0; odd < 2 && 2 * y + odd < finer.height; ++odd) {
    if (depth == 1) {
      row.texels[odd] = job_->target.origin + sizeof(std::uint32_t) * job_->target.pitch * (2 * y + odd);
    } else {
      row.finer[odd] = grid(depth - 1).corners.row(2 * y + odd);
      row.finer_pitch = grid(depth - 1).corners.pitch();
    }
  }
  return row;
}

int Drafter::guess(Round round, int depth, const std::array<Candidates, 2>& candidates) {
  const bool of_centres = round == Round::centres;
  (of_centres ? grid(depth).corners : grid(depth).centres).extend_rows();
  const int rows = lattice_size(depth).height;
  const int stride = static_cast<int>((candidates[0].size.area() + candidates[1].size.area()) / kCensusSize) | 1;
  std::ranges::fill(censuses_, DoubtCensus());
  pool_.for_each(parts_of(rows, kBlockSide), [&](int strip, int worker) {
    const int end = std::min((strip + 1) * kBlockSide, rows);
    for (int y = strip * kBlockSide; y < end; ++y) {
      (of_centres ? machine_.guess_centres : machine_.guess_edges)(cell_row(round, depth, y));
    }
    for (int y = strip * kBlockSide; y < end; ++y) {
      for (const Candidates& some : candidates) some.count_row(y, stride, censuses_[worker]);
    }
  });
  DoubtCensus whole;
  for (const DoubtCensus& part : censuses_) whole.add(part);
  return whole.threshold(affordable_, stride, 2 * depth - (of_centres ? 1 : 2));
}

std::span<const Spot> Drafter::pick(const std::array<Candidates, 2>& candidates, Size cells, int threshold) {
  Spot* const spots = reinterpret_cast<Spot*>(spots_.data());
  const int bands = parts_of(cells.height, kBandRows);
  pool_.for_each(bands, [&](int band, int /*worker*/) {
    Spot* const first = spots + band * most_spots_in_band(cells);
    Spot* end = first;
    for (int x = 0; x < cells.width; x += kBlockSide) {
      for (int y = band * kBandRows; y < (band + 1) * kBandRows; y += kBlockSide) {
        for (const Candidates& some : candidates) end = some.pick(x, y, threshold, machine_, end);
      }
    }
    bands_[band] = {first, end};
  });
  std::size_t count = 0;
  for (const std::span<const Spot> band : std::span(bands_).first(bands)) {
    std::memmove(spots + count, band.data(), band.size_bytes());
    count += band.size();
  }
  return {spots, count};
}

void Drafter::shade(std::span<const Spot> spots, Round round, int depth) {
  // Long lists fill their tiles better at gates, and short ones share out better.
  constexpr std::size_t kListsWanted = 32;
  constexpr std::size_t kWholeTiles = kTileRows * kMostLanes;
  const std::size_t length = std::min(round_up(spots.size() / kListsWanted + 1, kWholeTiles), SpotList::kLongest);
  const int shift = round == Round::edges ? depth - 1 : depth;
  const Lattice* const lattice = round == Round::centres ? &grid(depth).centres
                                 : shift > 0             ? &grid(shift).corners
                                                         : nullptr;
  const Level& target = job_->target;
  pool_.for_each(static_cast<int>(parts_of(spots.size(), length)), [&](int index, int worker) {
    const std::span<const Spot> list = spots.subspan(index * length, std::min(length, spots.size() - index * length));
    std::array<std::uint32_t, SpotList::kLongest> colours;
    job_->shade({list, job_->in_quads ? 1 << depth : 1}, colours.data(), worker);
    for (std::size_t at = 0; at < list.size(); ++at) {
      const auto [x, y] = list[at];
      if (lattice) {
        lattice->set(x >> shift, y >> shift, colours[at]);
      } else if (x < size_.width && y < size_.height) {
        reinterpret_cast<std::uint32_t*>(target.origin)[y * target.pitch + x] = colours[at] | 0xff000000;
      }
    }
  });
}

}  // namespace fragplay::cpu
