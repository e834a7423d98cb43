#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace fragplay::viewer {

// A file chooser inside the window, so that it needs no toolkit and works in full screen too.
class OpenDialog {
 public:
  // Starts beside `path`, or in the working folder if that is empty.
  void open(const std::string& path);
  void close() { open_ = false; }
  [[nodiscard]] bool is_open() const { return open_; }

  // The file or folder that the user has chosen, if any.
  [[nodiscard]] std::optional<std::string> draw();

 private:
  struct Item {
    bool is_file = false;
    std::string name;
    auto operator<=>(const Item&) const = default;
  };

  void enter(const std::filesystem::path& folder);
  [[nodiscard]] std::optional<std::filesystem::path> draw_path_field();
  [[nodiscard]] std::optional<std::filesystem::path> draw_items(float height);

  bool open_ = false;
  bool focus_field_ = false;
  std::filesystem::path folder_;
  std::vector<Item> items_;
  std::string problem_;
  std::string typed_;
  int visits_ = 0;  // gives each folder widgets of its own, with no scrolling or half-typed text left over
};

}  // namespace fragplay::viewer
