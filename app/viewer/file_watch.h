#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include "base/system/files.h"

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
  [[nodiscard]] std::size_t size() const { return files_.size(); }

 private:
  // Only a plain file's ever changes: a folder's times do with every screenshot and editor's backup in it, and a pipe
  // cannot be read twice.
  using Stamp = std::optional<system::FileStatus>;
  struct Stamps {
    Stamp first, latest;
  };

  void follow_working_folder() const;

  std::filesystem::path working_folder_;
  std::map<std::string, Stamps> files_;
  std::optional<double> gone_since_;
};

}  // namespace fragplay::viewer
