#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace fragplay::viewer {

// Notices changes to a few files by looking at them, which unlike a subscription also works for a file that does not
// exist yet, one that is replaced by renaming, one behind a link, and one on a network disk.
class FileWatch {
 public:
  // `git checkout`, and some editors, remove a file before they write it.
  static constexpr double kGraceSeconds = 2;

  FileWatch();

  // Call before reading the file, so that a save during the reading counts as a change.
  void add(const std::string& path);
  // Takes all files as they are now. None is ever dropped: a reading that stops at a missing file does not get as far
  // as those whose return would mend it.
  void restart();
  // Whether a file has changed since it was taken, and all are as at the call before, so that a save is probably
  // complete. While a file is gone, that is false for the grace period. `now` is in seconds.
  [[nodiscard]] bool settled_change(double now);
  [[nodiscard]] bool empty() const { return files_.empty(); }

 private:
  using Stamp = std::array<std::int64_t, 5>;  // all zero for a missing file
  struct Stamps {
    Stamp first, latest;
  };

  [[nodiscard]] static Stamp stamp_of(const std::string& path);
  void follow_working_folder() const;

  std::filesystem::path working_folder_;
  std::map<std::string, Stamps> files_;
  std::optional<double> gone_since_;
};

}  // namespace fragplay::viewer
