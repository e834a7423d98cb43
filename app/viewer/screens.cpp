#include "viewer/screens.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "media/identify.h"
#include "sources/text_files.h"
#include "viewer/recent_files.h"
#include "viewer/widgets.h"
#include "window/window_system.h"

namespace fragplay::viewer {
namespace {

constexpr double kOverlaySeconds = 2.5;
constexpr double kRefreshSeconds = 0.1;         // for what changes by itself, such as the time
constexpr double kEventRefreshSeconds = 0.015;  // for what the user does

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

Screens::Screens(const Options& options, window::Player& player, Loader& loader, Inspection& inspection,
                 std::shared_ptr<const sources::Playlist> gallery, const std::optional<Source>& source,
                 std::optional<Recorder> recorder)
    : options_(options),
      load_options_(options.load),
      player_(player),
      loader_(loader),
      gallery_(std::move(gallery)),
      launcher_(player.renderer().spare_renderers(), options.load, window::Window::wake),
      overlay_(player, inspection),
      ui_([this] { draw(); }, [&player] { return player.window().clipboard(); }),
      recorder_(std::move(recorder)),
      source_(source),
      overlay_mode_(options.overlay),
      opened_at_(steady_seconds()) {
  loader_.on_result(window::Window::wake);
  if (!source_) show_home();
}

Screens::~Screens() { loader_.on_result({}); }

int Screens::run() {
  window::Window& window = player_.window();
  for (int launcher_frames = 0;;) {
    update();
    if (!source_ && options_.window.frames && ++launcher_frames > *options_.window.frames) window.close();
    if (window.closing()) break;
    const double idle = drawn_ && !window.minimised() ? refresh_at_ - steady_seconds() : 1;
    const auto events = player_.wait_for_events(options_.window.frames ? std::min(idle, 0.016) : idle);
    ui_.set_display(window.size(), window.content_scale());
    for (const window::Event& event : events) handle(event);
  }
  end_recording();
  return error_ && !player_.status().demo ? 1 : 0;
}

void Screens::keep_recording() try {
  if (recorder_ && started_ && player_.status().demo) recorder_->keep_up(player_.transport().seconds());
} catch (const Error& error) {
  player_.notify(error.what());  // The next try may do better.
}

void Screens::end_recording() {
  if (!recorder_ || !started_) return;
  keep_recording();
  player_.record_to({});
  std::exchange(recorder_, {})->save();
}

void Screens::update() {
  keep_recording();
  if (auto result = loader_.take()) accept(*std::move(result));
  for (const std::string& notice : player_.take_notices()) notices_.add(notice);
  // A demo that has run its length stops there, and the user may play on. With --frames, nobody is there to do that.
  const bool had_ended = ended_;
  ended_ = player_.ended();
  if (ended_ && !had_ended && !options_.window.frames) player_.transport().set_paused(true);
  if (steady_seconds() >= refresh_at_ || !drawn_) refresh();
  if (const auto failure = player_.update()) fail(failure->in_file(source_ ? source_->title : ""));
  player_.window().set_title(window_title());
}

void Screens::accept(Loader::Result result) {
  for (const std::string& notice : result.notices) player_.notify(notice);
  if (const Error* error = std::get_if<Error>(&result.content)) return fail(*error);

  if (!started_ && !source_->path.empty() && !options_.window.frames) remember_file(source_->path);
  error_.reset();
  refresh_at_ = 0;
  if (auto* list = std::get_if<std::vector<Source>>(&result.content)) {
    return show_list(source_->title, std::move(*list));
  }
  const auto& demo = std::get<std::shared_ptr<const Demo>>(result.content);
  overlay_.time_slider().set_song(std::move(result.song));
  if (std::exchange(started_, true)) return player_.reload(demo);
  if (recorder_) player_.record_to([this](const Action& action) { recorder_->add(action); });
  player_.load(demo);
}

void Screens::fail(const Error& error) {
  if (options_.window.frames && !player_.renderer().status().demo) throw error;
  print_message(error.what());
  if (source_) error_ = error;
  refresh_at_ = 0;
}

void Screens::handle(const window::Event& event) {
  const double now = steady_seconds();
  refresh_at_ = std::min(refresh_at_, refreshed_at_ + kEventRefreshSeconds);
  // Dragging is for the shader, and the controls would only be in its way.
  if (std::holds_alternative<window::MoveEvent>(event) && !player_.dragging()) overlay_until_ = now + kOverlaySeconds;
  if (std::holds_alternative<window::LeaveEvent>(event)) overlay_until_ = 0;
  if (const auto* drop = std::get_if<window::DropEvent>(&event)) handle_drop(drop->paths);
  const auto* key = std::get_if<window::KeyEvent>(&event);
  if (key && key->down && dialog_.is_open()) ui_.settle();  // A quick typist is ahead of the dialog's first picture.
  if (ui_.handle(event)) return;
  if (!key || !handle_shortcut(player_.shortcut(*key), key->control)) player_.handle(event);
}

void Screens::choose_file(const std::string& beside) {
  if (!window::has_open_dialog()) return dialog_.open(beside);
  const std::string path = window::ask_for_file(player_.window().handle(), system::folder_part(beside));
  if (!path.empty()) open(source_at(path));
}

bool Screens::handle_shortcut(int code, bool control) {
  switch (code) {
    case window::key::kEscape: {
      const bool closes_panel = std::exchange(help_, false) || dialog_.is_open();
      dialog_.close();
      return closes_panel;
    }
    case 'H':
    case window::key::kF1:
      help_ = !help_;
      dialog_.close();
      return true;
    case 'O':
      help_ = false;
      choose_file(source_ ? source_->path : "");
      return true;
    case 'V':
      if (control) paste();
      return true;
    case 'G':
    case window::key::kBackspace: go_back(); return true;
    case 'F':
    case window::key::kF11: return false;
    default: break;
  }
  if (source_) return handle_demo_shortcut(code);
  if (code == window::key::kEnter) {
    open(launcher_.select(0));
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
      if (!launcher_.empty()) open(launcher_.select(code == key::kPageUp ? -1 : 1));
      return true;
    case key::kLeft:
    case key::kRight:
      player_.transport().seek(std::max(player_.transport().seconds() + (code == key::kLeft ? -1 : 1), 0.0));
      return true;
    case 'L': overlay_.time_slider().toggle_loop(); break;
    case key::kLeftBracket: overlay_.time_slider().start_loop_here(); break;
    case key::kRightBracket: overlay_.time_slider().end_loop_here(); break;
    case 'B': overlay_.show_next_buffer(); break;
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
  open({.title = "Pasted text", .text = copied});
}

void Screens::handle_drop(const std::vector<std::string>& paths) {
  if (paths.size() > 1) {
    std::vector<Source> list(paths.size());
    std::ranges::transform(paths, list.begin(), source_at);
    return show_list("Dropped files", std::move(list));
  }
  if (paths.empty()) return;
  const std::optional<MediaKind> kind = kind_of_medium(paths[0]);
  const bool audio = kind == MediaKind::music;
  if (!audio && kind != MediaKind::video) return open(source_at(paths[0]));
  (audio ? load_options_.search.audio_file : load_options_.search.video_file) = paths[0];
  notices_.add(source_at(paths[0]).title + (audio ? " is now the music" : " now feeds video and webcam inputs"));
  if (source_) loader_.open(*source_, load_options_);
}

void Screens::leave_demo() {
  end_recording();
  loader_.close();
  player_.load(nullptr);
  player_.transport().set_paused(options_.window.transport.paused);
  overlay_.show_image();
  source_.reset();
  error_.reset();
  started_ = false;
  refresh_at_ = 0;
}

void Screens::open(const Source& source) {
  leave_demo();
  launcher_.stop_thumbnails();
  dialog_.close();
  // --set names the parameters of the source that it came with, which may be a folder.
  const bool named = !options_.source.empty() && source.path.starts_with(options_.source);
  load_options_.settings = named ? options_.load.settings : std::vector<sources::Setting>();
  source_ = source;
  opened_at_ = steady_seconds();
  overlay_until_ = opened_at_ + kOverlaySeconds;
  loader_.open(source, load_options_);
}

void Screens::show_home() {
  std::vector<Source> recent;
  std::ranges::transform(recent_files(), std::back_inserter(recent), source_at);
  leave_demo();
  launcher_.show({{"Gallery", sources_in(gallery_)}, {"Recent", std::move(recent)}}, true);
}

void Screens::show_list(const std::string& title, std::vector<Source> list) {
  const std::string words = fmt::format("{}  ·  {} shaders", title, list.size());
  leave_demo();
  launcher_.show({{words, std::move(list)}}, false);
}

void Screens::go_back() {
  if (source_ && !launcher_.at_home()) return leave_demo();
  show_home();
}

bool Screens::overlay_visible() const {
  if (!source_ || !player_.status().demo || overlay_mode_ == OverlayMode::never) return false;
  return overlay_mode_ == OverlayMode::always || steady_seconds() < overlay_until_;
}

std::string Screens::banner() const {
  const window::Status& status = player_.status();
  if (!status.stuck_pass.empty()) {
    return fmt::format("Pass '{}' seems stuck, perhaps in an endless loop.\nSave a change to go on.",
                       status.stuck_pass);
  }
  const bool loading = source_ && !error_ && status.area.area() == 0 && steady_seconds() - opened_at_ > 0.4;
  return loading ? "Loading " + source_->title + "…" : "";
}

std::string Screens::window_title() const {
  if (!source_) return "fragplay";
  const window::Status& status = player_.status();
  std::string title = status.demo ? status.demo->scene.credits.title : "";
  if (title.empty()) title = source_->title;
  if (const std::string buffer = overlay_.buffer_name(); !buffer.empty()) title += ": " + buffer;
  if (error_) title += " (error)";
  if (recorder_) title += " (recording)";
  if (!status.stuck_pass.empty()) title += " (stuck in " + status.stuck_pass + ")";
  if (player_.transport().paused()) title += " (paused)";
  return title + " - fragplay";
}

void Screens::refresh() {
  window::Window& window = player_.window();
  const bool controls = overlay_visible();
  const bool interactive = !source_ || controls || help_ || dialog_.is_open();
  window.set_pointer_visible(!source_ || help_ || dialog_.is_open() || !window.full_screen() ||
                             steady_seconds() < overlay_until_);
  if (!controls) overlay_.stop_inspecting();
  if (window.minimised()) launcher_.stop_thumbnails();
  refreshed_at_ = steady_seconds();
  refresh_at_ = refreshed_at_ + kRefreshSeconds;

  const bool has_messages = notices_.any() || error_ || !banner().empty();
  const bool needed = interactive || (has_messages && overlay_mode_ != OverlayMode::never);
  if ((!needed && !drawn_) || window.minimised()) return;
  ui_.set_display(window.size(), window.content_scale());
  if (auto layer = ui_.refresh()) player_.set_overlay(*std::move(layer));
  drawn_ = needed;
}

void Screens::draw() {
  if (!source_) draw_launcher();
  if (help_) {
    help_ = !draw_key_help(player_.shader_reads_keys());
  } else if (dialog_.is_open()) {
    if (const auto path = dialog_.draw()) open(source_at(*path));
  } else {
    if (overlay_visible()) draw_overlay();
    if (overlay_mode_ != OverlayMode::never) draw_messages();  // The terminal has them all.
  }
}

void Screens::draw_messages() {
  const bool playing = source_ && player_.status().demo;
  float taken = transport_bar_room();
  if (error_) {
    const std::string retry = source_->path.empty() ? "" : "Save the file to try again. ";
    taken += draw_error(*error_,
                        retry + (playing ? "The last good version plays on." : "O opens another, and G the gallery."),
                        !playing);
  }
  if (const std::string words = banner(); !words.empty()) draw_banner(words);
  notices_.draw(taken);
}

void Screens::draw_launcher() {
  const Launcher::Request request = launcher_.draw();
  if (help_ || dialog_.is_open()) return;
  if (request.open) open(*request.open);
  if (request.home) show_home();
  if (request.open_dialog) choose_file("");
  help_ = request.help;
}

void Screens::draw_overlay() {
  const Overlay::Request request = overlay_.draw(source_->title);
  if (ImGui::GetIO().WantCaptureMouse || ImGui::IsAnyItemActive()) overlay_until_ = steady_seconds() + kOverlaySeconds;
  help_ = help_ || request.help;
  if (request.launcher) go_back();
}

}  // namespace fragplay::viewer
