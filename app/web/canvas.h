#pragma once

#include <optional>

#include "base/size.h"
#include "browser.h"
#include "demo/module_interface.h"

namespace fragplay::web {

// The element that shows the picture. Its WebGL 2 context is the current one.
class Canvas {
 public:
  // Without a size, it has a pixel for each of the screen's. Throws Error.
  explicit Canvas(std::optional<Size> fixed_size);

  [[nodiscard]] const val& node() const { return node_; }
  // Follows the frame that it fills. True if that has changed its size, which also clears it.
  bool fit();
  [[nodiscard]] Size size() const { return size_; }
  // Where a pointer event is, in its pixels from the bottom left.
  [[nodiscard]] Vec2 point_of(const val& event) const;

 private:
  val node_ = element("picture");
  std::optional<Size> fixed_size_;
  Size wanted_, size_;  // A GPU may give less than is asked for.
};

}  // namespace fragplay::web
