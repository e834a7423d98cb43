#pragma once

#include <optional>
#include <vector>

#include "base/thread_pool.h"
#include "cpu/aligned_memory.h"
#include "cpu/simd/machine.h"
#include "playback/renderer.h"

namespace fragplay::cpu {

// A texture laid out as the samplers want it: see Level. r8 is kept as rgba8, and rgba16f as floats.
class CpuTexture final : public Texture {
 public:
  explicit CpuTexture(const TextureSpec& spec);

  void upload(ByteView texels);
  void read(std::span<std::uint8_t> texels) const;
  void clear();
  void copy_from(const CpuTexture& other);
  void build_mipmaps(ThreadPool& pool);

  // One slice of level 0, which the caller is about to change.
  [[nodiscard]] Level begin_drawing(int slice);
  [[nodiscard]] Rows rows() const;

  // Fills the borders as the sampler needs them. `again` is for a texture that the same draw has bound already.
  [[nodiscard]] BoundTexture bind(const Sampler& sampler, bool again) const;

 private:
  [[nodiscard]] std::uint8_t* texel(const Level& level, int x, int y, int slice) const;
  void fill_flat_border(const Level& level, bool repeats) const;
  void fill_cube_border(const Level& level) const;
  void note_change();

  std::size_t texel_bytes_;
  AlignedMemory memory_;
  std::vector<Level> levels_;
  bool is_blank_ = true;
  mutable std::optional<bool> borders_repeat_;  // empty when the borders are out of date
};

}  // namespace fragplay::cpu
