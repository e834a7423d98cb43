#pragma once

#include <imgui.h>

#include "viewer/examiner.h"

namespace fragplay::viewer {

// The debugger's panel: a pass's source, with what one pixel computed on each line.
class SourcePanel {
 public:
  // Its top left is at `place`. `findings` may be null while there are none yet. False if the user closes it.
  [[nodiscard]] bool draw(const std::shared_ptr<const Findings>& findings, const Scene& scene, ImVec2 place,
                          ImVec2 size);

 private:
  struct Row {
    enum class Kind : std::uint8_t { file, code, skipped_code, faulty_code, values };

    Kind kind = Kind::code;
    std::string text;
    std::uint32_t number = 0;  // of a line of code
    float share = 0;           // of the pass's time
    std::string history;       // of values that came several times
  };

  void lay_out(const Findings& findings);
  void add_file(const Findings& findings, std::size_t file);
  // On as many rows as it takes.
  void add_rows(const Row& whole);
  void draw_summary(const Findings& findings);
  void draw_rows();
  void draw_row(const Row& row) const;

  std::shared_ptr<const Findings> findings_;  // that the rows come from
  float text_width_ = 0;                      // that they are wrapped at
  std::vector<Row> rows_;
  std::vector<std::size_t> row_of_line_;  // for each of LinedPass::lines
  std::optional<std::size_t> wanted_row_;
  bool are_rows_new_ = false;
};

}  // namespace fragplay::viewer
