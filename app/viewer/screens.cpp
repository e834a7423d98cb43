#include "viewer/screens.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "viewer/recent_files.h"
#include "viewer/widgets.h"

namespace fragplay::viewer {
namespace {

constexpr double kRefreshSeconds = 0.1;  // for what changes by itself, such as the time

}  // namespace

Screens::Screens(const Options& options, window::Player& player, Loader& loader, Inspection& inspection,
                 live::LiveInputs& live, std::shared_ptr<const sources::Playlist> gallery,
                 const std::optional<Source>& source, std::optional<Recorder> recorder)
    : options_(options),
      load_options_(options.load),
      player_(player),
      loader_(loader),
      live_(live),
      gallery_(std::move(gallery)),
      favourites_(gallery_),
      launcher_(player.renderer().spare_renderers(), options.load, favourites_, window::Window::wake),
      workbench_(player, !options.window.frames && !recorder),
      overlay_(player, inspection, live, workbench_),
      ui_([this] { draw(); }, [&player] { return player.window().clipboard(); }),
      recorder_(std::move(recorder)),
      source_(source),
      overlay_mode_(options.overlay),
      opened_at_(steady_seconds()) {
  loader_.on_result(window::Window::wake);
  if (source_ && workbench_.open(*source_)) reload();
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
  // The sign goes with the window, and a busy driver can keep the program alive for seconds after that.
  for (const live::Device device : live::kDevices) live_.allow(device, false);
  update_live_inputs();
  workbench_.close();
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
  update_live_inputs();
  if (auto result = loader_.take()) accept(*std::move(result));
  for (const std::string& notice : player_.take_notices()) notices_.add(notice);
  if (workbench_.update()) notices_.add("Your unsaved changes are back. Ctrl+S saves them.");
  // A demo that has run its length stops there, and the user may play on. With --frames, nobody is there to do that.
  const bool had_ended = ended_;
  ended_ = player_.ended();
  if (ended_ && !had_ended && !options_.window.frames) player_.transport().set_paused(true);
  if (steady_seconds() >= refresh_at_ || !drawn_) refresh();
  if (const auto failure = player_.update()) fail(failure->in_file(source_ ? source_->title : ""));
  player_.window().set_title(window_title());
}

void Screens::update_live_inputs() {
  for (const std::string& notice : live_.update()) player_.notify(notice);
  std::string open;
  for (const live::Device device : live::kDevices) {
    if (live_.is_open(device)) open += fmt::format("{}{}", open.empty() ? "" : " and ", name_of(device));
  }
  if (std::exchange(open_devices_, open) != open) refresh_at_ = 0;
}

void Screens::accept(Loader::Result result) {
  for (const std::string& notice : result.notices) player_.notify(notice);
  if (const Error* error = std::get_if<Error>(&result.content)) return fail(*error);

  if (!started_ && !source_->path.empty() && !options_.window.frames) remember_file(source_->path);
  error_.reset();
  refresh_at_ = 0;
  if (auto* list = std::get_if<std::vector<Source>>(&result.content)) {
    return show_list(source_->title, std::move(*list), source_->path);
  }
  const auto& demo = std::get<std::shared_ptr<const Demo>>(result.content);
  workbench_.note_loaded(demo);
  overlay_.time_slider().set_song(std::move(result.song));
  if (std::exchange(started_, true)) return player_.reload(demo);
  if (recorder_) player_.record_to([this](const Action& action) { recorder_->add(action); });
  player_.load(demo);
}

void Screens::fail(const Error& error) {
  if (options_.window.frames && !player_.renderer().status().demo) throw error;
  print_message(error.what());
  if (source_) error_ = error;
  // With nothing playing, there is no menu by which to take back an input that is at fault.
  if (source_ && !player_.renderer().status().demo && workbench_.try_other_wires(error)) {
    if (workbench_.wires().empty()) player_.notify("Trying again without your unsaved inputs");
    reload();
  }
  refresh_at_ = 0;
}

void Screens::leave_demo() {
  folder_dialog_.close();  // It may be about to save this demo.
  workbench_.close();
  end_recording();
  loader_.close();
  player_.load(nullptr);
  player_.transport().set_paused(options_.window.transport.paused);
  overlay_.show_image();
  overlay_.tools().switch_off();
  source_.reset();
  error_.reset();
  started_ = false;
  refresh_at_ = 0;
}

void Screens::open(const Source& source) {
  leave_demo();
  launcher_.stop_thumbnails();
  close_panels();
  // --set names the parameters of the source that it came with, which may be a folder.
  const bool named = !options_.source.empty() && source.path.starts_with(options_.source);
  load_options_.settings = named ? options_.load.settings : std::vector<sources::Setting>();
  source_ = source;
  opened_at_ = steady_seconds();
  overlay_until_ = opened_at_ + kOverlaySeconds;
  workbench_.open(source);
  reload();
}

void Screens::show_home() {
  std::vector<Source> recent;
  std::ranges::transform(recent_files(), std::back_inserter(recent), source_at);
  leave_demo();
  launcher_.show_home(
      {{"Favourites", favourites_.list()}, {"Gallery", sources_in(gallery_)}, {"Recent", std::move(recent)}});
}

void Screens::show_list(const std::string& title, std::vector<Source> list, const std::string& origin) {
  launcher_.show_list({title, std::move(list)}, origin);
  leave_demo();  // Last, since the title and the origin may be those of source_.
}

void Screens::go_back() {
  if (source_ && !launcher_.at_home()) return leave_demo();
  show_home();
}

bool Screens::overlay_visible() const {
  if (!source_ || !player_.status().demo || overlay_mode_ == OverlayMode::never) return false;
  return overlay_mode_ == OverlayMode::always || overlay_.tools().any() || steady_seconds() < overlay_until_;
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
  // First, since a long title is cut short, and a minimised window has no other sign.
  if (!open_devices_.empty()) title = "(" + open_devices_ + " on) " + title;
  if (recorder_) title += " (recording)";
  if (!status.stuck_pass.empty()) title += " (stuck in " + status.stuck_pass + ")";
  if (player_.transport().paused()) title += " (paused)";
  return title + " - fragplay";
}

void Screens::refresh() {
  window::Window& window = player_.window();
  const bool controls = overlay_visible();
  const bool interactive = !source_ || controls || has_modal_panel();
  window.set_pointer_visible(!source_ || has_modal_panel() || !window.full_screen() || overlay_.tools().any() ||
                             steady_seconds() < overlay_until_);
  if (!controls) overlay_.stop_inspecting();
  if (window.minimised()) launcher_.stop_thumbnails();
  refreshed_at_ = steady_seconds();
  refresh_at_ = refreshed_at_ + kRefreshSeconds;

  const bool has_messages = notices_.any() || error_ || !banner().empty();
  const bool needed = interactive || !open_devices_.empty() || (has_messages && overlay_mode_ != OverlayMode::never);
  if ((!needed && !drawn_) || window.minimised()) return;
  ui_.set_display(window.size(), window.content_scale());
  if (auto layer = ui_.refresh()) player_.set_overlay(*std::move(layer));
  drawn_ = needed;
}

void Screens::draw() {
  if (!source_) draw_launcher();
  if (panel_ != Panel::none) {
    draw_panel();
  } else if (dialog_.is_open()) {
    if (const auto path = dialog_.draw()) take_file(*path);
  } else if (folder_dialog_.is_open()) {
    if (const auto folder = folder_dialog_.draw()) open(source_at(*folder));
  } else if (overlay_mode_ != OverlayMode::never) {  // The terminal has all the messages.
    const float taken = draw_messages();
    if (overlay_visible()) draw_overlay(taken);
  }
  if (!open_devices_.empty()) draw_recording_sign(open_devices_);
}

void Screens::draw_panel() {
  const window::Status& status = player_.status();
  std::vector<Credits> credits;
  if (status.demo) credits.push_back(status.demo->scene.credits);
  if (status.demo && status.demo->show) credits.push_back(status.lead->scene.credits);
  const bool closes =
      panel_ == Panel::keys ? draw_key_help(player_.shader_reads_keys()) : !source_ || draw_description(credits);
  if (closes) panel_ = Panel::none;
}

float Screens::draw_messages() {
  const bool playing = source_ && player_.status().demo;
  float taken = transport_bar_room() + (open_devices_.empty() ? 0 : recording_sign_room());
  if (error_) {
    const std::string retry = source_->path.empty() ? "" : "Save the file to try again. ";
    taken += draw_error(*error_,
                        retry + (playing ? "The last good version plays on." : "O opens another, and G the gallery."),
                        playing ? std::optional(taken) : std::nullopt);
  }
  taken += notices_.draw(taken);
  const std::string words = banner();
  if (words.empty()) return taken;
  draw_banner(words);
  return std::max(taken, display_size().y / 2 + pixels(40));
}

void Screens::draw_launcher() {
  const Launcher::Request request = launcher_.draw();
  if (has_modal_panel()) return;
  toggle_favourite(request.toggle_favourite);
  if (request.open) open(*request.open);
  if (request.home) show_home();
  if (request.new_project) start_project();
  if (request.open_dialog) choose_file("");
  if (request.help) panel_ = Panel::keys;
}

void Screens::draw_overlay(float taken) {
  const Overlay::Request request = overlay_.draw(source_->title, taken);
  if (ImGui::GetIO().WantCaptureMouse || ImGui::IsAnyItemActive()) overlay_until_ = steady_seconds() + kOverlaySeconds;
  if (request.help) panel_ = Panel::keys;
  if (request.save) save();
  if (request.input.wants_file) {
    choose_file(source_->path, request.input.wire);
  } else if (request.input.wire) {
    rewire(*request.input.wire);
  }
  if (request.launcher) go_back();
}

}  // namespace fragplay::viewer
