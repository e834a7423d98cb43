#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/path.h"

namespace fragplay::test {

// An empty folder that is removed with this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::string path(const std::string& name = "") const { return folder_ / name; }
  // The same, for <filesystem>.
  [[nodiscard]] std::filesystem::path entry(const std::string& name = "") const {
    return (folder_ / name).for_library();
  }
  // Makes the folders on the way, and returns the file's path.
  std::string write(const std::string& name, std::string_view content) const;
  [[nodiscard]] std::string read(const std::string& name) const;

 private:
  Path folder_;
};

}  // namespace fragplay::test
