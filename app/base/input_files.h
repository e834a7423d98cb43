#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/system/files.h"

namespace fragplay {

// The files that a command reads, which it must not write over under any name.
class InputFiles {
 public:
  // A path that leads to no plain file is ignored.
  void add(const std::string& path);
  // Throws Error if `output` is one of them.
  void refuse_as_output(const std::string& output) const;

 private:
  std::vector<std::pair<system::FileId, std::string>> files_;
};

}  // namespace fragplay
