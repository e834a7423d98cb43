// What keys, drops and the pointer lead to.
#include <utf8.h>

#include <algorithm>
#include <utility>

#include "media/identify.h"
#include "sources/text_files.h"
#include "viewer/screens.h"
#include "window/window_system.h"

namespace fragplay::viewer {
namespace {

constexpr double kEventRefreshSeconds = 0.015;

// Empty for a source, and for whatever else is better opened as one, so that the user hears what is wrong with it.
std::optional<MediaKind> kind_of_medium(const std::string& path) {
  if (sources::has_source_extension(path) || !sources::is_file(path)) return std::nullopt;
  try {
    return media::kind_by_content(read_file(path));
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

void Screens::handle(const window::Event& event) {
  refresh_at_ = std::min(refresh_at_, refreshed_at_ + kEventRefreshSeconds);
  if (const auto* move = std::get_if<window::MoveEvent>(&event)) follow_pointer(*move);
  if (std::holds_alternative<window::LeaveEvent>(event)) overlay_until_ = 0;
  if (const auto* drop = std::get_if<window::DropEvent>(&event)) handle_drop(drop->paths);
  const auto* key = std::get_if<window::KeyEvent>(&event);
  if (key && key->down && has_modal_panel()) ui_.settle();  // A quick typist is ahead of the dialog's first picture.
  if (key && key->down) is_typing_ = !source_ && !has_modal_panel() && !key->control;
  if (ui_.handle(event) || (is_typing_ && edit_query(event))) return;
  const auto* button = std::get_if<window::ButtonEvent>(&event);
  if (button && button->down && overlay_.tools().is_picking() && overlay_visible()) return overlay_.pick_pixel();
  if (!key || !handle_shortcut(player_.shortcut(*key), key->control)) player_.handle(event);
}

// Dragging is for the shader, and the controls would only be in its way. So they would all over a game, which is any
// shader that reads the keyboard.
void Screens::follow_pointer(const window::MoveEvent& move) {
  const double edge = 48 * player_.window().content_scale();
  const bool is_at_edge = move.y < edge || move.y > player_.window().size().height - edge;
  if (!player_.dragging() && (is_at_edge || !player_.shader_reads_keys()))
    overlay_until_ = steady_seconds() + kOverlaySeconds;
}

bool Screens::edit_query(const window::Event& event) {
  namespace key = window::key;
  std::string query = launcher_.query();
  if (const auto* typed = std::get_if<window::TextEvent>(&event)) {
    utf8::unchecked::append(typed->character, std::back_inserter(query));
  } else if (const auto* press = std::get_if<window::KeyEvent>(&event); !press || !press->down) {
    return false;
  } else if (press->code == key::kBackspace && !query.empty()) {
    auto last = query.end();
    utf8::unchecked::prior(last);
    query.erase(last, query.end());
  } else {
    return press->code >= 'A' && press->code <= 'Z';  // Its text follows.
  }
  launcher_.search(std::move(query));
  return true;
}

// Each press undoes one thing, and with nothing left it quits.
bool Screens::handle_escape() {
  window::Window& window = player_.window();
  if (has_modal_panel()) {
    close_panels();
  } else if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    ImGui::SetWindowFocus(nullptr);  // which closes any menu
  } else if (!source_ && !launcher_.query().empty()) {
    launcher_.search({});
  } else if (overlay_.tools().any()) {
    overlay_.tools().switch_off();
  } else if (window.full_screen()) {
    window.set_full_screen(false);
  } else {
    return false;
  }
  return true;
}

void Screens::close_panels() {
  panel_ = Panel::none;
  dialog_.close();
  folder_dialog_.close();
}

void Screens::toggle_panel(Panel panel) {
  const bool was_open = panel_ == panel;
  close_panels();
  if (!was_open) panel_ = panel;
}

void Screens::toggle_favourite(const std::optional<Source>& source) try {
  if (!source) return;
  favourites_.toggle(*source);
  if (source_) notices_.add(favourites_.has(*source) ? "Marked as a favourite" : "No longer a favourite");
} catch (const Error& error) {
  player_.notify(error.what());
}

void Screens::choose_file(const std::string& beside, std::optional<sources::Wire> wire) {
  close_panels();
  wire_for_file_ = std::move(wire);
  if (!window::has_open_dialog()) return dialog_.open(beside);
  const auto listed = wire_for_file_ ? window::ListedFiles::all : window::ListedFiles::shaders;
  const std::string path = window::ask_for_file(player_.window().handle(), system::folder_part(beside), listed);
  if (!path.empty()) take_file(path);
}

void Screens::take_file(const std::string& path) {
  std::optional<sources::Wire> wire = std::exchange(wire_for_file_, std::nullopt);
  if (!wire) return open(source_at(path));
  wire->input = whole_path(path);
  rewire(*wire);
}

bool Screens::handle_shortcut(int code, bool control) {
  switch (code) {
    case window::key::kEscape: return handle_escape();
    case 'H':
    case window::key::kF1: toggle_panel(Panel::keys); return true;
    case 'D':
      if (control) toggle_favourite(source_ ? source_ : launcher_.select(0));
      return true;
    case 'N':
      if (control) start_project();
      return true;
    case 'O': choose_file(source_ ? source_->path : ""); return true;
    case 'V':
      if (control) paste();
      return true;
    case 'G':
    case window::key::kBackspace: go_back(); return true;
    case 'F':
    case window::key::kF11: return false;
    default: break;
  }
  if (source_ && code == 'S' && control) save();
  if (source_) return handle_demo_shortcut(code);
  if (code == window::key::kEnter) {
    if (const auto chosen = launcher_.select(0)) open(*chosen);
  } else {
    launcher_.move_selection(code);
  }
  return true;
}

bool Screens::handle_demo_shortcut(int code) {
  namespace key = window::key;
  switch (code) {
    case key::kPageUp:
    case key::kPageDown:
      if (const auto next = launcher_.select(code == key::kPageUp ? -1 : 1)) open(*next);
      return true;
    case key::kLeft:
    case key::kRight:
      player_.transport().seek(std::max(player_.transport().seconds() + (code == key::kLeft ? -1 : 1), 0.0));
      return true;
    case 'L': overlay_.time_slider().toggle_loop(); break;
    case key::kLeftBracket: overlay_.time_slider().start_loop_here(); break;
    case key::kRightBracket: overlay_.time_slider().end_loop_here(); break;
    case 'E': edit_code(); return true;
    case 'I': toggle_panel(Panel::description); return true;
    case 'B': overlay_.show_next_buffer(); break;
    case 'K': overlay_.tools().toggle_marks(); break;
    case 'T': overlay_.tools().toggle_times(); break;
    case 'X': overlay_.tools().toggle_picking(); break;
    case key::kTab:
      overlay_mode_ = overlay_mode_ == OverlayMode::always ? OverlayMode::automatic : OverlayMode::always;
      overlay_until_ = 0;
      return true;
    default: return false;
  }
  overlay_until_ = steady_seconds() + kOverlaySeconds;
  return true;
}

void Screens::paste() {
  const std::string copied = player_.window().clipboard();
  if (copied.empty()) return notices_.add("There is no text to paste");
  open(source_for_address(copied).value_or(Source{.title = "Pasted text", .text = copied}));
}

void Screens::handle_drop(const std::vector<std::string>& paths) {
  if (paths.size() > 1) {
    std::vector<Source> list(paths.size());
    std::ranges::transform(paths, list.begin(), source_at);
    return show_list("Dropped files", std::move(list), "");
  }
  if (paths.empty()) return;
  const std::optional<MediaKind> kind = kind_of_medium(paths[0]);
  const bool audio = kind == MediaKind::music;
  ui_.settle();  // which finds what is under the pointer
  if (source_ && kind && !audio && (kind != MediaKind::video || overlay_.inputs().is_hovered())) {
    wire_for_file_ = overlay_.inputs().drop_target();
    return wire_for_file_ ? take_file(paths[0]) : notices_.add("This shader reads no picture");
  }
  if (!audio && kind != MediaKind::video) return open(source_at(paths[0]));
  (audio ? load_options_.search.audio_file : load_options_.search.video_file) = paths[0];
  notices_.add(source_at(paths[0]).title + (audio ? " is now the music" : " now feeds video and webcam inputs"));
  if (source_) reload();
}

}  // namespace fragplay::viewer
