#pragma once

#include "viewer/folder_dialog.h"
#include "viewer/launcher.h"
#include "viewer/loader.h"
#include "viewer/messages.h"
#include "viewer/open_dialog.h"
#include "viewer/overlay.h"
#include "viewer/recorder.h"
#include "viewer/ui.h"
#include "viewer/viewer.h"

namespace fragplay::viewer {

// The viewer's loop: which screen shows, and what each key, click and loaded file leads to.
class Screens {
 public:
  // `source` is what the loader is opening already; without one, the launcher shows.
  Screens(const Options& options, window::Player& player, Loader& loader, Inspection& inspection,
          live::LiveInputs& live, std::shared_ptr<const sources::Playlist> gallery, const std::optional<Source>& source,
          std::optional<Recorder> recorder);
  Screens(const Screens&) = delete;
  Screens& operator=(const Screens&) = delete;
  ~Screens();

  // Returns the exit status.
  [[nodiscard]] int run();

 private:
  enum class Panel : std::uint8_t { none, keys, description };

  static constexpr double kOverlaySeconds = 2.5;

  // In screens_input.cpp.
  void handle(const window::Event& event);
  void follow_pointer(const window::MoveEvent& move);
  // False if the key is left for the player.
  bool handle_shortcut(int code, bool control);
  bool handle_demo_shortcut(int code);
  // False if the event is no part of typing in a grid.
  bool edit_query(const window::Event& event);
  [[nodiscard]] bool handle_escape();
  void toggle_panel(Panel panel);
  void toggle_favourite(const std::optional<Source>& source);
  void paste();
  // To open, or with a wire, to be its input.
  void choose_file(const std::string& beside, std::optional<sources::Wire> wire = {});
  void take_file(const std::string& path);
  void handle_drop(const std::vector<std::string>& paths);

  // In screens_editing.cpp.
  void start_project();
  void save();
  void ask_to_save_as_project(const std::string& reason);
  void edit_code();
  void rewire(const sources::Wire& wire);
  void reload();

  void accept(Loader::Result result);
  void fail(const Error& error);
  void update();
  void update_live_inputs();
  void keep_recording();
  void end_recording();

  void open(const Source& source);
  void show_home();
  void show_list(const std::string& title, std::vector<Source> list, const std::string& origin);
  // From a demo to the grid that it came from, and from any grid to the gallery.
  void go_back();
  void leave_demo();

  void refresh();
  void draw();
  void draw_launcher();
  void draw_panel();
  void draw_overlay(float taken);
  // Returns the height at the bottom that is not free.
  [[nodiscard]] float draw_messages();
  [[nodiscard]] bool has_modal_panel() const {
    return panel_ != Panel::none || dialog_.is_open() || folder_dialog_.is_open();
  }
  void close_panels();
  [[nodiscard]] bool overlay_visible() const;
  [[nodiscard]] std::string banner() const;
  [[nodiscard]] std::string window_title() const;

  const Options& options_;
  sources::LoadOptions load_options_;
  window::Player& player_;
  Loader& loader_;
  live::LiveInputs& live_;
  std::shared_ptr<const sources::Playlist> gallery_;
  Favourites favourites_;
  Launcher launcher_;
  Workbench workbench_;
  Overlay overlay_;
  OpenDialog dialog_;
  FolderDialog folder_dialog_;
  Notices notices_;
  Ui ui_;
  std::optional<Recorder> recorder_;  // until the first demo is left

  std::optional<Source> source_;  // what is playing or meant to; empty on the launcher
  bool started_ = false;          // whether a version of it has gone to the player
  std::optional<Error> error_;
  std::optional<sources::Wire> wire_for_file_;  // that the Open dialog is choosing
  OverlayMode overlay_mode_;
  Panel panel_ = Panel::none;
  std::string open_devices_;  // "microphone and webcam"
  bool is_typing_ = false;    // whether the last key went down in a grid
  bool drawn_ = false;        // whether the player has an overlay from us
  bool ended_ = false;
  double opened_at_ = 0;
  double overlay_until_ = 0;
  double refreshed_at_ = 0;
  double refresh_at_ = 0;
};

}  // namespace fragplay::viewer
