#pragma once

#include <imgui.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// The viewer's look, and the few widgets that its screens share. Users' text goes through text() or shortened(), never
// into a label or a format string.
namespace fragplay::viewer {

inline constexpr float kTextPoints = 17;
inline constexpr float kHeadingPoints = 25;

namespace colour {
inline constexpr ImU32 kBackdrop = IM_COL32(15, 16, 22, 255);
inline constexpr ImU32 kCard = IM_COL32(30, 32, 42, 255);
inline constexpr ImU32 kPanel = IM_COL32(15, 16, 22, 228);
inline constexpr ImU32 kErrorPanel = IM_COL32(52, 16, 22, 240);
inline constexpr ImU32 kControl = IM_COL32(255, 255, 255, 24);
inline constexpr ImU32 kHover = IM_COL32(255, 255, 255, 48);
inline constexpr ImU32 kText = IM_COL32(236, 238, 244, 255);
inline constexpr ImU32 kFaintText = IM_COL32(156, 162, 180, 255);
inline constexpr ImU32 kDimText = IM_COL32(104, 110, 128, 255);
inline constexpr ImU32 kFaultyLine = IM_COL32(110, 26, 36, 255);
inline constexpr ImU32 kRecording = IM_COL32(196, 28, 40, 255);
inline constexpr ImU32 kErrorText = IM_COL32(255, 140, 140, 255);
inline constexpr ImU32 kLoop = IM_COL32(255, 196, 80, 110);
inline constexpr ImU32 kFavourite = IM_COL32(255, 196, 80, 255);
inline constexpr ImU32 kAccent = IM_COL32(96, 190, 255, 255);
}  // namespace colour

// Points in whole pixels at the desktop's scale.
[[nodiscard]] float pixels(float points);
[[nodiscard]] ImVec2 display_size();

// Starts a panel without a frame, whose `pivot` (0 to 1 each way) lies at `place`. A side of 0 fits the content.
// ImGui::End() ends it.
void begin_panel(const char* id, ImVec2 place, ImVec2 pivot, ImVec2 size, ImGuiWindowFlags flags = 0);
// The same for an opaque panel in the middle, above all others.
void begin_modal_panel(const char* id, ImVec2 size);

// Wrapped at `width`, if that is given.
void text(const std::string& words, ImU32 tint = colour::kText, float width = 0);
void heading(const std::string& words, float width);
// The first line of `words`, ending in dots if it is wider than `width`.
[[nodiscard]] std::string shortened(const std::string& words, float width);

enum class Icon : std::uint8_t {
  gallery,
  restart,
  play,
  pause,
  step,
  sound,
  muted,
  camera,
  full_screen,
  target,
  help,
  folder,
  star
};

void draw_icon(Icon icon, ImVec2 centre, ImU32 tint);
// A square as high as other controls. `tip` names it.
bool icon_button(Icon icon, const std::string& tip);
// Places on a scrubber, from 0 to 1.
struct Track {
  float knob = 0;
  std::vector<float> marks;  // in order
  std::optional<std::array<float, 2>> band;
};
// A thin track with a knob. Returns the place of the pointer while the user moves it.
[[nodiscard]] std::optional<float> scrubber(const char* id, const Track& track, float width);

// Returns whether it is clicked. The name is never taken for a label, in which "##" has a meaning.
bool list_item(int id, const std::string& name, bool selected);

}  // namespace fragplay::viewer
