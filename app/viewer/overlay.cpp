#include "viewer/overlay.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "viewer/parameter_controls.h"
#include "viewer/widgets.h"

namespace fragplay::viewer {
namespace {

constexpr float kMarginPoints = 12;

std::string describe_size(const window::Status& status, Size window) {
  if (status.area.area() == 0) return "starting";
  std::string words = fmt::format("{} × {}", status.canvas.width, status.canvas.height);
  if (status.share < 1) {
    const double percent =
        100 * status.share * static_cast<double>(status.area.area()) / static_cast<double>(status.canvas.area());
    words += fmt::format("  ·  draft at {:.{}f}%", percent, percent < 10 ? 1 : 0);
  } else if (status.area != window) {
    words += fmt::format("  ·  scale {:.0f}%", 100.0 * status.area.width / window.width);
  }
  return words;
}

// From 0 to 1 across the window, from the bottom left. Empty unless it is over the picture.
std::optional<Vec2> pointed_place() {
  const ImGuiIO& io = ImGui::GetIO();
  const Vec2 point{(io.MousePos.x + 0.5F) / display_size().x, 1 - (io.MousePos.y + 0.5F) / display_size().y};
  const bool is_inside = std::ranges::all_of(point, [](float v) { return v >= 0 && v < 1; });
  return is_inside && !io.WantCaptureMouse ? std::optional(point) : std::nullopt;
}

}  // namespace

float transport_bar_room() { return ImGui::GetFrameHeight() + pixels(12 + 2 * kMarginPoints); }

InputPicker& Overlay::inputs() {
  const window::Status& status = player_.status();
  inputs_.follow(status.demo && !status.demo->show ? status.demo : nullptr);
  return inputs_;
}

Overlay::Request Overlay::draw(const std::string& title, float taken) {
  const Scene& scene = player_.status().lead->scene;
  const ImVec2 display = display_size();
  const bool has_controls =
      !scene.parameters.empty() || !inputs().empty() ||
      std::ranges::any_of(live::kDevices, [this](live::Device device) { return live_.is_wanted(device); });
  const bool has_settings = has_controls || !scene.buffers.empty() || player_.status().preference_matters;
  const float settings_width = has_settings ? std::min(pixels(scene.parameters.empty() ? 190 : 260), display.x / 2) : 0;
  const float height = display.y - pixels(kMarginPoints) - taken;
  Request request;
  const std::string& own_title = player_.status().demo->scene.credits.title;
  const std::string& shown_title = own_title.empty() ? title : own_title;
  const bool has_room = height > pixels(2 * kHeadingPoints);
  if (has_room && tools_.picked()) {
    draw_debugger(shown_title, height);
  } else if (has_room) {
    draw_facts(shown_title, std::min(display.x - settings_width - pixels(5 * kMarginPoints), pixels(520)), height,
               false);
    if (has_settings) draw_settings(settings_width, height, request);
  }
  draw_transport(request);
  ask(pointed_place());
  return request;
}

// The source takes the side of the window that the pixel is not on.
void Overlay::draw_debugger(const std::string& title, float height) {
  const float margin = pixels(kMarginPoints), whole = display_size().x;
  const float width = std::clamp(whole / 2 - 1.5F * margin, 1.0F, pixels(1000));
  const bool source_is_on_the_left = tools_.picked().value_or(Vec2{})[0] > 0.5F;
  draw_facts(title, std::min(width - 2 * margin, pixels(520)), height, source_is_on_the_left);
  tools_.draw_source(player_.status().lead, {source_is_on_the_left ? margin : whole - margin - width, margin},
                     {width, height});
}

void Overlay::pick_pixel() {
  const std::optional<Vec2> place = pointed_place();
  if (!place) return;
  tools_.pick(*place);
  player_.transport().set_paused(true);
}

void Overlay::stop_inspecting() { ask({}); }

void Overlay::ask(std::optional<Vec2> point) {
  if (inspection_.ask(tools_.question(buffer_, point))) player_.renderer().reinspect();
}

void Overlay::show_next_buffer() {
  const auto& demo = player_.status().lead;
  buffer_ = demo && buffer_ + 1 < std::ssize(demo->scene.buffers) ? buffer_ + 1 : -1;
}

std::string Overlay::buffer_name() const {
  const auto& demo = player_.status().lead;
  return demo && buffer_ >= 0 && buffer_ < std::ssize(demo->scene.buffers) ? demo->scene.buffers[buffer_].name : "";
}

std::string Overlay::tip(const std::string& label, const std::string& key) const {
  return fmt::format("{} ({}{})", label, player_.shader_reads_keys() ? "Ctrl+" : "", key);
}

void Overlay::draw_facts(const std::string& title, float width, float height, bool on_the_right) {
  const window::Status& status = player_.status();
  const Credits& credits = status.demo->scene.credits;
  const float margin = pixels(kMarginPoints);
  ImGui::SetNextWindowSizeConstraints({0, 0}, {std::max(width, 0.0F) + 2 * margin, height});
  begin_panel("facts", {on_the_right ? display_size().x - margin : margin, margin}, {on_the_right ? 1.0F : 0.0F, 0},
              {0, 0}, ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {pixels(8), pixels(3)});
  heading(title, width);
  if (!credits.author.empty()) text(shortened("by " + credits.author, width));
  if (const auto& show = status.demo->show) {
    const Credits& own = status.lead->scene.credits;
    text(shortened(fmt::format("{} of {}: {}{}", status.slot.clip + 1, show->clips.size(), own.title,
                               own.author.empty() ? "" : ", by " + own.author),
                   width));
  }
  std::string rate = status.rate > 0 ? fmt::format("{:.{}f} fps  ·  ", status.rate, status.rate < 10 ? 1 : 0) : "";
  if (player_.transport().paused()) rate = fmt::format("paused at frame {}  ·  ", status.frame);
  text(shortened(rate + describe_size(status, player_.window().size()), width), colour::kFaintText);
  text(shortened(status.renderer, width), colour::kFaintText);
  if (!credits.description.empty() || !status.lead->scene.credits.description.empty()) {
    text(shortened(tip("Has a description", "I"), width), colour::kFaintText);
  }
  tools_.draw_readings(width);
  ImGui::PopStyleVar();
  ImGui::End();
}

void Overlay::draw_transport(Request& request) {
  const ImVec2 display = display_size();
  const float margin = pixels(kMarginPoints);
  const float width = std::clamp(display.x - 2 * margin, 1.0F, pixels(900));
  const bool roomy = width > pixels(440);
  const bool audible = has_sound(*player_.status().demo);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {pixels(8), pixels(6)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {pixels(4), 0});
  begin_panel("transport", {display.x / 2, display.y - margin}, {0.5F, 1}, {width, 0}, ImGuiWindowFlags_NoScrollbar);
  const auto button = [](Icon icon, const std::string& words) {
    const bool pressed = icon_button(icon, words);
    ImGui::SameLine();
    return pressed;
  };

  Transport& transport = player_.transport();
  request.launcher = button(Icon::gallery, tip("All shaders", "G"));
  if (button(Icon::restart, tip("Restart", "R"))) player_.restart();
  const bool paused = transport.paused();
  if (button(paused ? Icon::play : Icon::pause, tip(paused ? "Play" : "Pause", "Space"))) player_.toggle_pause();
  if (button(Icon::step, tip("Next frame", "."))) transport.step();

  const float buttons = static_cast<float>(roomy ? 4 + (audible ? 1 : 0) : 1);
  time_slider_.draw(ImGui::GetContentRegionAvail().x - buttons * (ImGui::GetFrameHeight() + pixels(4)));

  if (roomy) {
    const bool muted = player_.muted();
    if (audible && button(muted ? Icon::muted : Icon::sound, tip(muted ? "Unmute" : "Mute", "M"))) {
      player_.toggle_mute();
    }
    if (button(Icon::target, tip(tools_.is_picking() ? "Stop debugging" : "Debug a pixel", "X")))
      tools_.toggle_picking();
    if (button(Icon::camera, tip("Screenshot", "P"))) player_.renderer().take_screenshot();
    window::Window& window = player_.window();
    if (button(Icon::full_screen, "Full screen (F11)")) window.set_full_screen(!window.full_screen());
  }
  request.help = button(Icon::help, "Keys (F1)");
  ImGui::End();
  ImGui::PopStyleVar(2);
}

void Overlay::draw_settings(float width, float height, Request& request) {
  const Scene& scene = player_.status().lead->scene;
  const float margin = pixels(kMarginPoints);
  ImGui::SetNextWindowSizeConstraints({0, 0}, {width, height});
  begin_panel("settings", {display_size().x - margin, margin}, {1, 0}, {width, 0});
  draw_live_inputs();
  for (int i = 0; i < std::ssize(scene.parameters); ++i) draw_parameter(i);
  if (!scene.buffers.empty()) {
    text(tip("View", "B"), colour::kFaintText);
    for (int i = -1; i < std::ssize(scene.buffers); ++i) {
      if (list_item(i, i < 0 ? "Image" : scene.buffers[i].name, buffer_name().empty() ? i < 0 : i == buffer_))
        buffer_ = i;
    }
  }
  if (player_.status().preference_matters) draw_preference();
  request.input = inputs().draw(workbench_.wires());
  if (workbench_.has_changes()) request.save = ImGui::Button("Save (Ctrl+S)", {-FLT_MIN, 0});
  ImGui::End();
}

void Overlay::draw_live_inputs() {
  for (const live::Device device : live::kDevices) {
    bool is_allowed = live_.is_allowed(device);
    if (live_.is_wanted(device) && ImGui::Checkbox(fmt::format("Use {}", name_of(device)).c_str(), &is_allowed)) {
      live_.allow(device, is_allowed);
    }
  }
}

void Overlay::draw_preference() {
  constexpr std::pair<Preference, const char*> kChoices[] = {
      {Preference::speed, "Speed"}, {Preference::balance, "Balance"}, {Preference::quality, "Quality"}};
  text("Restart for", colour::kFaintText);
  ImGui::PushID("preference");
  for (const auto& [preference, name] : kChoices) {
    if (!list_item(std::to_underlying(preference), name, preference == player_.status().preference)) continue;
    player_.renderer().set_preference(preference);
    player_.restart();
  }
  ImGui::PopID();
}

void Overlay::draw_parameter(int index) {
  const Parameter& parameter = player_.status().lead->scene.parameters[index];
  Vec4 value = player_.status().parameters[index];
  const bool is_changed = parameter.is_animated() ? player_.status().is_set[index] : value != parameter.value;
  const Edit edit = edit_parameter(parameter, value, is_changed && parameter.kind != Parameter::Kind::event);
  if (edit != Edit::none) player_.set_parameter(index, edit == Edit::change ? std::optional(value) : std::nullopt);
}

}  // namespace fragplay::viewer
