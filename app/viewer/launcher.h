#pragma once

#include "viewer/card_list.h"
#include "viewer/favourites.h"
#include "viewer/indexer.h"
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
    std::optional<Source> open, toggle_favourite;
    bool open_dialog = false;
    bool new_project = false;
    bool home = false;
    bool help = false;
  };

  Launcher(RendererFactory create_renderer, sources::LoadOptions options, const Favourites& favourites,
           std::function<void()> wake);

  void show_home(std::vector<Shelf> shelves);
  // With a button that leads home. `origin` is the folder or file that it lists, if there is one.
  void show_list(Shelf shelf, const std::string& origin);
  [[nodiscard]] bool at_home() const { return at_home_; }

  [[nodiscard]] Request draw();
  // Call when another screen takes over, so that no thumbnail competes with it.
  void stop_thumbnails();

  [[nodiscard]] const std::string& query() const { return cards_.query(); }
  void search(std::string query);
  // Arrow keys, Page Up and Down, Home and End move the selection.
  void move_selection(int key_code);
  // Moves the selection by `steps`, round the ends, and returns it. Empty if no card shows.
  [[nodiscard]] std::optional<Source> select(int steps);

 private:
  void show(std::vector<Shelf> shelves, const std::string& origin);
  void take_listings();
  void start_at_top();
  void draw_header(Request& request);
  void draw_search_box(float width) const;
  void draw_order_menu();
  void draw_section(const CardList::Section& section, std::vector<Thumbnails::Key>& visible, Request& request);
  void draw_card(int place, float width, float height, Request& request);

  const Favourites& favourites_;
  Thumbnails thumbnails_;
  CardList cards_;
  std::optional<Indexer> indexer_;
  double listings_due_at_ = 0;
  bool at_home_ = true;
  int columns_ = 1;
  int selected_ = -1;
  bool scrolls_ = false;
  bool scroll_to_selected_ = false;
  bool scroll_to_top_ = false;
};

}  // namespace fragplay::viewer
