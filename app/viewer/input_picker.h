#pragma once

#include "demo/texture_data.h"
#include "sources/tuning.h"

namespace fragplay::viewer {

// A menu for each channel that a demo reads.
class InputPicker {
 public:
  struct Request {
    std::optional<sources::Wire> wire;  // With no input, it asks for the source's own.
    bool wants_file = false;            // for that wire
  };

  // Call before the others, for the demo that plays.
  void follow(const std::shared_ptr<const Demo>& demo);
  [[nodiscard]] bool empty() const { return rows_.empty(); }
  // Into the current panel. `changed` are the user's wires so far.
  [[nodiscard]] Request draw(const std::vector<sources::Wire>& changed);
  [[nodiscard]] bool is_hovered() const;
  // Where a dropped picture goes: the menu under the pointer, else the picture's first channel that has no buffer.
  [[nodiscard]] std::optional<sources::Wire> drop_target() const;

 private:
  struct Row {
    sources::Wire wire;
    std::string label, input;
    TextureShape shape = TextureShape::flat;
    bool suits_pictures = false;
  };

  void draw_choices(const Row& row, bool is_changed, Request& request) const;

  std::shared_ptr<const Demo> demo_;
  std::vector<Row> rows_;  // the Image pass's first
  std::optional<std::size_t> hovered_;
  int drawn_in_frame_ = 0;
};

}  // namespace fragplay::viewer
