#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/path.h"

namespace fragplay::viewer {

// Asks for the name of a folder to write.
class FolderDialog {
 public:
  // `write` may throw Error, which is shown, and the user can try again.
  void open(std::string title, std::string reason, const std::string& name, std::function<void(const Path&)> write);
  void close() { write_ = nullptr; }
  [[nodiscard]] bool is_open() const { return write_ != nullptr; }
  // The folder, once it is written.
  [[nodiscard]] std::optional<Path> draw();

 private:
  std::string title_, reason_, typed_, problem_;
  std::function<void(const Path&)> write_;
  bool focus_field_ = false;
};

}  // namespace fragplay::viewer
