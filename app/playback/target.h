#pragma once

#include <array>
#include <memory>
#include <vector>

#include "playback/renderer.h"

namespace fragplay {

struct TargetSpec {
  TextureSpec texture;
  // The site always keeps two copies, but only a pass that reads its own target or discards can tell.
  bool two_copies = false;
};

// A buffer or Cube A. A pass draws into back(), and readers get front(). Copies of this object share their textures.
class Target {
 public:
  Target(const TargetSpec& spec, Renderer& renderer);
  // Takes over the texels of `old`: its very textures where they fit, else what overlaps at the bottom left.
  Target(const TargetSpec& spec, Renderer& renderer, const Target& old);

  [[nodiscard]] const Texture& front() const { return *copies_[front_]; }
  [[nodiscard]] Texture& front() { return *copies_[front_]; }
  [[nodiscard]] Texture& back() const { return *copies_[back_index()]; }
  // 0 or 1; always 0 with one copy.
  [[nodiscard]] int front_index() const { return front_; }
  [[nodiscard]] int back_index() const { return copies_[1] ? 1 - front_ : 0; }
  // Changes whenever the texels of front() may have.
  [[nodiscard]] unsigned version() const { return version_; }

  // Call before drawing into back(), since a draw may be cut short.
  void begin_draw() { blank_ = false; }
  // Builds back()'s mipmaps and swaps.
  void end_draw();
  void swap();
  void clear();

 private:
  Renderer* renderer_;
  std::array<std::shared_ptr<Texture>, 2> copies_;
  int front_ = 0;
  bool blank_ = true;
  unsigned version_ = 0;
};

// Throws an Error, which names no file, if these would not fit in memory.
void check_targets_fit(const std::vector<TargetSpec>& specs);

}  // namespace fragplay
