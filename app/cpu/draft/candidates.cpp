#include "cpu/draft/candidates.h"

namespace fragplay::cpu {

void Candidates::count_row(int y, int stride, DoubtCensus& census) const {
  if (y >= size.height) return;
  const Shade* const row = doubts->row(y);
  const Shade* const partner = doubts->row(std::min(y ^ 1, size.height - 1));
  for (int x = 3 * y % stride; x < size.width; x += stride) {
    const int beside = std::min(x ^ 1, size.width - 1);
    census.count(in_quads ? std::max({row[x], row[beside], partner[x], partner[beside]}) : row[x]);
  }
}

Spot* Candidates::pick(int block_x, int block_y, int threshold, const Machine& machine, Spot* end) const {
  constexpr std::uint64_t kFirstColumn = 0x0101010101010101;
  constexpr std::uint64_t kFirstOfQuads = 0x0055005500550055;
  const int columns = std::min(size.width - block_x, kBlockSide);
  const int rows = std::min(size.height - block_y, kBlockSide);
  if (columns <= 0 || rows <= 0) return end;
  const std::uint64_t inside = kFirstColumn * ((1U << columns) - 1) >> kBlockSide * (kBlockSide - rows);
  std::uint64_t picked = machine.find_doubtful(doubts->row(block_y) + block_x, doubts->pitch(), threshold) & inside;
  if (in_quads) {
    picked |= picked >> 1;
    picked = (picked | picked >> kBlockSide) & kFirstOfQuads;
  }
  for (; picked != 0; picked &= picked - 1) {
    const int bit = std::countr_zero(picked);
    const int x = first_x + (block_x + bit % kBlockSide) * spacing;
    const int y = first_y + (block_y + bit / kBlockSide) * spacing;
    for (int corner = 0; corner < (in_quads ? 4 : 1); ++corner) {
      *end++ = {static_cast<std::uint16_t>(x + corner % 2 * spacing),
                static_cast<std::uint16_t>(y + corner / 2 * spacing)};
    }
  }
  return end;
}

}  // namespace fragplay::cpu
