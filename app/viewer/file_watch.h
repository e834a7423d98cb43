#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

namespace fragplay::viewer {

// Notices changes to a few files by looking at them, which unlike a subscription also works for a file that does not
// exist yet, one that is replaced by renaming, one behind a link, and one on a network disk.
class FileWatch {
 public:
  // Call before reading the file, so that a save during the reading counts as a change.
  void add(const std::string& path);
  // Whether a file has changed since add(), and all are as at the call before, so that a save is probably complete.
  [[nodiscard]] bool settled_change();
  [[nodiscard]] bool empty() const { return files_.empty(); }

 private:
  using Stamp = std::array<std::int64_t, 5>;  // all zero for a missing file
  struct Stamps {
    Stamp first, latest;
  };

  [[nodiscard]] static Stamp stamp_of(const std::string& path);

  std::map<std::string, Stamps> files_;
};

}  // namespace fragplay::viewer
