#include "viewer/messages.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "playback/clock.h"
#include "sources/text_files.h"
#include "viewer/markup.h"
#include "viewer/overlay.h"
#include "viewer/widgets.h"

namespace fragplay::viewer {
namespace {

constexpr double kNoticeSeconds = 5;
constexpr std::size_t kNoticesShown = 4;
constexpr int kMostLines = 500;  // of a description

constexpr std::pair<const char*, const char*> kKeyHelp[] = {
    {"Space", "Pause or play"},
    {"Period", "Next frame"},
    {"Left, Right", "Back or on a second"},
    {"R", "Restart"},
    {"L", "Loop this scene, or end a loop"},
    {"[, ]", "Loop from here, or to here"},
    {"M", "Mute"},
    {"1", "Cap at 30 frames a second"},
    {"0", "Switch is_debugdraw"},
    {"B", "View the next buffer"},
    {"K", "Mark NaN and infinity"},
    {"X", "Debug the pixel that you click"},
    {"T", "Heat map of the time taken"},
    {"Tab", "Keep the controls in view"},
    {"F, F11", "Full screen"},
    {"P", "Save a screenshot"},
    {"G", "All shaders"},
    {"Arrows, Enter", "Select and play, in the grid"},
    {"Ctrl+D", "Mark as a favourite"},
    {"I", "The shader's description"},
    {"PgUp, PgDn", "Previous or next shader"},
    {"O", "Open a file or folder"},
    {"Ctrl+N", "Start a new project"},
    {"E", "Edit the code"},
    {"Ctrl+S", "Save sliders and inputs"},
    {"Ctrl+V", "Play the copied shader"},
    {"H, F1", "These keys"},
    {"Esc", "Leave full screen, or quit"},
};

float message_width(float most_points) {
  return std::max(std::min(pixels(most_points), display_size().x - pixels(48)), 1.0F);
}

}  // namespace

void Notices::add(const std::string& words) {
  std::erase_if(notices_, [&](const Notice& notice) { return notice.words == words; });
  notices_.push_back({words, steady_seconds() + kNoticeSeconds});
  if (notices_.size() > kNoticesShown) notices_.pop_front();
}

bool Notices::any() {
  std::erase_if(notices_, [now = steady_seconds()](const Notice& notice) { return notice.until < now; });
  return !notices_.empty();
}

float Notices::draw(float above) const {
  if (notices_.empty()) return 0;
  begin_panel("notices", {display_size().x / 2, display_size().y - above}, {0.5F, 1}, {0, 0},
              ImGuiWindowFlags_NoInputs);
  for (const Notice& notice : notices_) text(notice.words, colour::kText, message_width(700));
  const float height = ImGui::GetWindowHeight();
  ImGui::End();
  return height + pixels(8);
}

float draw_error(const Error& error, const std::string& advice, std::optional<float> above) {
  const bool alone = !above;
  const ImVec2 display = display_size();
  const float width = message_width(876);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, colour::kErrorPanel);
  // In a small window, the start of the message matters most.
  ImGui::SetNextWindowSizeConstraints({0, 0}, {display.x, std::max(display.y - above.value_or(0), 1.0F)});
  begin_panel("error", {display.x / 2, alone ? display.y / 2 : display.y - *above}, {0.5F, alone ? 0.5F : 1}, {0, 0},
              ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleColor();
  if (alone) heading("This cannot be played", width);
  if (!error.file().empty()) text(error.file(), colour::kErrorText, width);
  text(error.cause(), colour::kText, width);
  if (!error.remedy().empty()) text(error.remedy(), colour::kFaintText, width);
  ImGui::Separator();
  text(advice, colour::kFaintText, width);
  const float height = ImGui::GetWindowHeight();
  ImGui::End();
  return alone ? 0 : height + pixels(8);
}

float recording_sign_room() { return ImGui::GetFrameHeight() + pixels(8); }

void draw_recording_sign(const std::string& devices) {
  const std::string words = "Using the " + devices;
  const float height = ImGui::GetFrameHeight(), padding = pixels(12), dot = pixels(5);
  const float width = ImGui::CalcTextSize(words.c_str()).x + 2 * padding + 3 * dot;
  const ImVec2 corner{std::floor((display_size().x - width) / 2),
                      std::max(display_size().y - transport_bar_room() - height, 0.0F)};
  ImDrawList& list = *ImGui::GetForegroundDrawList();  // over every panel
  list.AddRectFilled(corner, {corner.x + width, corner.y + height}, colour::kRecording, height / 2);
  list.AddCircleFilled({corner.x + padding + dot, corner.y + height / 2}, dot, colour::kText);
  list.AddText({corner.x + padding + 3 * dot, corner.y + ImGui::GetStyle().FramePadding.y}, colour::kText,
               words.c_str());
}

void draw_banner(const std::string& words) {
  begin_panel("banner", {display_size().x / 2, display_size().y / 2}, {0.5F, 0.5F}, {0, 0}, ImGuiWindowFlags_NoInputs);
  text(words, colour::kText, message_width(600));
  ImGui::End();
}

bool draw_description(std::span<const Credits> all) {
  const float width = message_width(640);
  begin_modal_panel("description", {width + pixels(36), 0});
  for (const Credits& credits : all) {
    heading(credits.title, width);
    if (!credits.author.empty()) text("by " + credits.author, colour::kFaintText, width);
    if (credits.description.empty()) text("It has no description.", colour::kFaintText, width);
    const std::string description = without_markup(credits.description);
    for (const auto line : description | std::views::split('\n') | std::views::take(kMostLines)) {
      text(std::string(sources::trimmed(std::string_view(line))), colour::kText, width);
    }
    if (!credits.url.empty()) text(credits.url, colour::kAccent, width);
    ImGui::Separator();
  }
  const bool closed = ImGui::Button("Close");
  ImGui::End();
  return closed;
}

bool draw_key_help(bool shader_reads_keys) {
  const float column = pixels(340);
  const int columns = display_size().x > 2 * column + pixels(40) ? 2 : 1;
  const int count = static_cast<int>(std::size(kKeyHelp));
  const int rows = (count + columns - 1) / columns;
  const float width = column * static_cast<float>(columns);
  begin_modal_panel("help", {std::min(width + pixels(24), display_size().x), 0});
  heading("Keys", width);
  const float left = ImGui::GetCursorPosX();
  for (int row = 0; row < rows; ++row) {
    for (int side = 0; side < columns && side * rows + row < count; ++side) {
      const auto& [keys, meaning] = kKeyHelp[side * rows + row];
      const float x = left + column * static_cast<float>(side);
      if (side > 0) ImGui::SameLine(x);
      text(keys, colour::kAccent);
      ImGui::SameLine(x + pixels(112));
      text(meaning);
    }
  }
  ImGui::Separator();
  text(shader_reads_keys ? "This shader reads the keyboard: hold Ctrl for all of these but Esc, F1 and F11."
                         : "In a grid, typing searches: hold Ctrl there for these letters.",
       colour::kFaintText, ImGui::GetContentRegionAvail().x);
  const bool closed = ImGui::Button("Close");
  ImGui::End();
  return closed;
}

}  // namespace fragplay::viewer
