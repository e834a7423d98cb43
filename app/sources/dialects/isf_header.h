#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "demo/demo.h"

// The JSON comment that an ISF file starts with, in versions 1 and 2.
namespace fragplay::sources {

struct IsfImage {
  enum class Kind : std::uint8_t { picture, cube, wave, spectrum };
  std::string name;
  Kind kind = Kind::picture;
  std::vector<std::string> paths;  // if it is imported
};

struct IsfPass {
  Buffer target;  // with no name if it has none
  bool is_persistent = false;
};

struct IsfHeader {
  Credits credits;
  std::vector<Parameter> parameters;
  std::vector<IsfImage> images;
  std::vector<IsfPass> passes;  // at least one
};

[[nodiscard]] bool has_isf_header(std::string_view text);
// Throws an Error that names no file.
[[nodiscard]] IsfHeader read_isf_header(std::string_view text);

}  // namespace fragplay::sources
