#pragma once

#include "viewer/thumbnails.h"

namespace fragplay::viewer {

// The screen of thumbnails. It draws and asks for only the rows in view, so a long list costs no more than a short one.
class Launcher {
 public:
  struct Shelf {
    std::string title;
    std::vector<Source> sources;
  };
  struct Request {
    std::optional<Source> open;
    bool open_dialog = false;
    bool home = false;
    bool help = false;
  };

  Launcher(RendererFactory create_renderer, sources::LoadOptions options, std::function<void()> wake);

  // Away from home, there is a button that leads there.
  void show(std::vector<Shelf> shelves, bool at_home);
  [[nodiscard]] bool at_home() const { return at_home_; }
  [[nodiscard]] bool empty() const { return cards_.empty(); }

  [[nodiscard]] Request draw();
  // Call when another screen takes over, so that no thumbnail competes with it.
  void stop_thumbnails();
  // Arrow keys, Page Up and Down, Home and End move the selection.
  void move_selection(int key_code);
  // Moves the selection by `steps`, round the ends, and returns it.
  [[nodiscard]] Source select(int steps);

 private:
  struct Section {
    std::string title;
    int first = 0;
    int count = 0;
  };

  void draw_header(Request& request) const;
  void draw_section(const Section& section, std::vector<Thumbnails::Key>& visible, Request& request);
  // True if it was clicked.
  bool draw_card(int index, float width, float height);

  Thumbnails thumbnails_;
  std::vector<Thumbnails::Key> cards_;
  std::vector<Section> sections_;
  bool at_home_ = true;
  int columns_ = 1;
  int selected_ = -1;
  bool scrolls_ = false;
  bool scroll_to_selected_ = false;
  bool scroll_to_top_ = false;
};

}  // namespace fragplay::viewer
