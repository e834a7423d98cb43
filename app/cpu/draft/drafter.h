#pragma once

#include <functional>
#include <vector>

#include "base/thread_pool.h"
#include "cpu/draft/candidates.h"

namespace fragplay::cpu {

// Adaptive shading: draws a picture by shading only some of its pixels.
//
// It shades a coarse lattice, and then doubles the number of points round after round: first with the centres of the
// cells, then with the middles of their edges. Each new point is guessed from its neighbours, and is shaded only if
// they disagree enough. Nothing is kept from frame to frame, and nothing depends on the number of workers.
class Drafter {
 public:
  // Fills `colours` with the rgba8 of each spot. Workers call it at the same time.
  using ShadeList = std::function<void(const SpotList& list, std::uint32_t* colours, int worker)>;

  struct Job {
    Level target;       // rgba8; all of it is drawn, opaque
    double pixels = 0;  // about how many to shade
    bool in_quads = false;
    ShadeList shade;
  };

  Drafter(const Machine& machine, ThreadPool& pool, Size size);

  [[nodiscard]] Size size() const { return size_; }
  void draw(const Job& job);

 private:
  // The cells of one spacing.
  struct Grid {
    Lattice corners, centres;
    std::array<Lattice, 2> doubts;
  };
  enum class Round : std::uint8_t { corners, centres, edges };

  // The lattice at a depth has a spacing of 1 << depth. That at 0 is the picture.
  [[nodiscard]] Size lattice_size(int depth) const;
  [[nodiscard]] const Grid& grid(int depth) const { return grids_[depth - 1]; }
  [[nodiscard]] std::array<Candidates, 2> candidates_of(Round round, int depth) const;
  [[nodiscard]] CellRow cell_row(Round round, int depth, int y) const;

  void refine(Round round, int depth);
  // Returns the threshold.
  [[nodiscard]] int guess(Round round, int depth, const std::array<Candidates, 2>& candidates);
  [[nodiscard]] std::span<const Spot> pick(const std::array<Candidates, 2>& candidates, Size cells, int threshold);
  void shade(std::span<const Spot> spots, Round round, int depth);

  const Machine& machine_;
  ThreadPool& pool_;
  Size size_;
  std::vector<Grid> grids_;
  std::vector<DoubtCensus> censuses_;  // one for each worker
  AlignedMemory spots_;
  std::vector<std::span<const Spot>> bands_;
  const Job* job_ = nullptr;
  double affordable_ = 0;
};

}  // namespace fragplay::cpu
