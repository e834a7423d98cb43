#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/error.h"
#include "compiler/project.h"

namespace fragplay::compiler {

inline constexpr const char* kRemedyForSize = "make the shader smaller, or move its data into a texture";

// A fault on a line as a LineMap counts them. Line 0 is none in particular.
struct SourceFault {
  std::uint32_t line = 0;
  std::string cause;
  std::string remedy = "correct the shader";
  std::uint16_t column = 0;         // 0 if it is not known
  std::vector<SourceFault> others;  // that were found with it
};

// Gives every line of a pass, across Common and includes, a number of its own, so that a token carries one number.
class LineMap {
 public:
  // Returns the number of the file's first line. The file must outlive the map.
  std::uint32_t add(const SourceFile& file);

  [[nodiscard]] const SourceFile& file_at(std::uint32_t line) const { return *range_at(line).file; }
  [[nodiscard]] std::uint32_t line_in_file(std::uint32_t line) const { return line - range_at(line).first + 1; }
  // "name:line"
  [[nodiscard]] std::string place(std::uint32_t line) const;
  // The fault in the user's terms, with the line of source. A fault on no line blames `pass_file`.
  [[nodiscard]] Error explain(const SourceFault& fault, const SourceFile& pass_file) const;

 private:
  struct Range {
    std::uint32_t first;
    const SourceFile* file;
  };

  [[nodiscard]] Error explain_alone(const SourceFault& fault, const SourceFile& pass_file) const;
  [[nodiscard]] const Range& range_at(std::uint32_t line) const;

  std::vector<Range> ranges_;
  std::uint32_t next_ = 1;
};

}  // namespace fragplay::compiler
