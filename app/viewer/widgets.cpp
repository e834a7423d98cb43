#include "viewer/widgets.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "base/error.h"
#include "viewer/imgui_versions.h"

namespace fragplay::viewer {
namespace {

constexpr std::size_t kLongestText = 1500;  // bytes of one text; the terminal gets all of it

// Draws in points around a centre.
struct Pen {
  ImVec2 centre;
  ImU32 tint;
  float unit = pixels(100) / 100;
  ImDrawList& list = *ImGui::GetWindowDrawList();

  [[nodiscard]] ImVec2 at(float x, float y) const { return {centre.x + x * unit, centre.y + y * unit}; }
  void box(float left, float top, float right, float bottom) const {
    list.AddRectFilled(at(left, top), at(right, bottom), tint, unit);
  }
  void trace(std::initializer_list<ImVec2> points) const {
    for (const ImVec2 point : points) list.PathLineTo(at(point.x, point.y));
  }
  // Clockwise, for ImGui to soften the edge outwards.
  void shape(std::initializer_list<ImVec2> points) const {
    trace(points);
    list.PathFillConvex(tint);
  }
  void line(std::initializer_list<ImVec2> points, ImDrawFlags flags = 0) const {
    trace(points);
    imgui::stroke_path(list, tint, 1.7F * unit, flags);
  }
  void arc(float x, float y, float radius, float from, float to) const {
    list.PathArcTo(at(x, y), radius * unit, from, to, 16);
    line({});
  }
};

}  // namespace

float pixels(float points) {
  return std::round(points * imgui::size_of(*ImGui::GetIO().Fonts->Fonts[0]) / kTextPoints);
}

ImVec2 display_size() { return ImGui::GetIO().DisplaySize; }

void begin_panel(const char* id, ImVec2 place, ImVec2 pivot, ImVec2 size, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(place, ImGuiCond_Always, pivot);
  ImGui::SetNextWindowSize(size);
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoNav);
}

void begin_modal_panel(const char* id, ImVec2 size) {
  const ImVec2 display = display_size();
  ImGui::PushStyleColor(ImGuiCol_WindowBg, colour::kCard);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::SetNextWindowSizeConstraints({0, 0}, display);
  begin_panel(id, {display.x / 2, display.y / 2}, {0.5F, 0.5F}, size);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

void text(const std::string& words, ImU32 tint, float width) {
  ImGui::PushStyleColor(ImGuiCol_Text, tint);
  ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : -1);
  ImGui::TextUnformatted(printable(words.substr(0, kLongestText)).c_str());
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

void heading(const std::string& words, float width) {
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]);
  text(shortened(words, width));
  ImGui::PopFont();
}

std::string shortened(const std::string& words, float width) {
  std::string line = printable(words.substr(0, std::min(words.find('\n'), kLongestText)));
  if (ImGui::CalcTextSize(line.c_str()).x <= width) return line;
  const char* rest = nullptr;
  ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), width - ImGui::CalcTextSize("…").x, 0, line.c_str(), nullptr,
                                  &rest);
  return std::string(line.c_str(), rest) + "…";
}

void draw_icon(Icon icon, ImVec2 centre, ImU32 tint) {
  const Pen pen{{std::floor(centre.x), std::floor(centre.y)}, tint};
  switch (icon) {
    case Icon::gallery:
      for (const float x : {-7.0F, 1.0F}) {
        for (const float y : {-7.0F, 1.0F}) pen.box(x, y, x + 6, y + 6);
      }
      break;
    case Icon::restart:
      pen.box(-6, -6, -4, 6);
      pen.shape({{6, -6}, {6, 6}, {-4, 0}});
      break;
    case Icon::play: pen.shape({{-5, -7}, {7, 0}, {-5, 7}}); break;
    case Icon::pause:
      pen.box(-5, -7, -1, 7);
      pen.box(2, -7, 6, 7);
      break;
    case Icon::step:
      pen.box(-6, -6, -4, 6);
      pen.shape({{-1, -6}, {8, 0}, {-1, 6}});
      break;
    case Icon::sound:
    case Icon::muted:
      pen.box(-8, -3, -3, 3);
      pen.shape({{-5, -2}, {0, -7}, {0, 7}, {-5, 2}});
      if (icon == Icon::sound) {
        pen.arc(0, 0, 4, -0.8F, 0.8F);
        pen.arc(0, 0, 7.5F, -0.8F, 0.8F);
      } else {
        pen.line({{3, -3}, {9, 3}});
        pen.line({{3, 3}, {9, -3}});
      }
      break;
    case Icon::camera:
      pen.line({{-8, -4}, {-4, -4}, {-2.5F, -7}, {2.5F, -7}, {4, -4}, {8, -4}, {8, 6}, {-8, 6}}, ImDrawFlags_Closed);
      pen.arc(0, 0.5F, 2.7F, 0, 6.4F);
      break;
    case Icon::full_screen:
      for (const float x : {-1.0F, 1.0F}) {
        for (const float y : {-1.0F, 1.0F}) pen.line({{7 * x, 2 * y}, {7 * x, 6 * y}, {3 * x, 6 * y}});
      }
      break;
    case Icon::target:
      pen.arc(0, 0, 5.5F, 0, 6.4F);
      for (const float side : {-1.0F, 1.0F}) {
        pen.line({{3 * side, 0}, {9 * side, 0}});
        pen.line({{0, 3 * side}, {0, 9 * side}});
      }
      break;
    case Icon::help:
      pen.arc(0, -3, 3.8F, -3.1F, 1.1F);
      pen.line({{1.8F, 0.3F}, {0, 1.6F}, {0, 3.4F}});
      pen.box(-1, 5, 1, 7);
      break;
    case Icon::folder:
      pen.box(-7, -6, -1, -3);
      pen.box(-7, -4, 7, 6);
      break;
    case Icon::star:  // as three triangles, since only convex shapes can be filled
      pen.shape({{-8.6F, -2.8F}, {8.6F, -2.8F}, {0, 3.4F}});
      pen.shape({{0, -9}, {3.3F, 1.1F}, {-5.3F, 7.3F}});
      pen.shape({{0, -9}, {5.3F, 7.3F}, {-3.3F, 1.1F}});
      break;
  }
}

bool icon_button(Icon icon, const std::string& tip) {
  const float side = ImGui::GetFrameHeight();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::PushStyleColor(ImGuiCol_Button, 0U);
  ImGui::PushID(static_cast<int>(icon));
  const bool pressed = ImGui::Button("", {side, side});
  ImGui::PopID();
  ImGui::PopStyleColor();
  draw_icon(icon, {corner.x + side / 2, corner.y + side / 2}, colour::kText);
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", tip.c_str());
  return pressed;
}

std::optional<float> scrubber(const char* id, const Track& track, float width) {
  const float radius = pixels(6);
  const float length = std::max(width - 2 * radius, 1.0F);
  const float height = ImGui::GetFrameHeight();
  const ImVec2 start{ImGui::GetCursorScreenPos().x + radius, ImGui::GetCursorScreenPos().y + std::floor(height / 2)};
  ImGui::InvisibleButton(id, {length + 2 * radius, height});
  const ImGuiIO& io = ImGui::GetIO();
  const bool moved = ImGui::IsItemActivated() || (ImGui::IsItemActive() && io.MouseDelta.x != 0);
  const auto x_of = [&](float place) { return start.x + std::round(length * std::clamp(place, 0.0F, 1.0F)); };

  const float knob = x_of(track.knob);
  const float half = pixels(2);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (const auto& band = track.band) {
    list.AddRectFilled({x_of(band->front()), start.y - 4 * half}, {x_of(band->back()), start.y + 4 * half},
                       colour::kLoop, half);
  }
  list.AddRectFilled({start.x, start.y - half}, {start.x + length, start.y + half}, colour::kHover, half);
  list.AddRectFilled({start.x, start.y - half}, {knob, start.y + half}, colour::kAccent, half);
  float free_from = 0;  // Marks that would run together are left out.
  for (const float mark : track.marks) {
    const float x = x_of(mark);
    if (x < free_from) continue;
    list.AddRectFilled({x - half / 2, start.y - radius}, {x + half / 2, start.y + radius}, colour::kFaintText);
    free_from = x + 3 * half;
  }
  list.AddCircleFilled({knob, start.y}, radius, colour::kText);
  if (!moved) return std::nullopt;
  return std::clamp((io.MousePos.x - start.x) / length, 0.0F, 1.0F);
}

bool list_item(int id, const std::string& name, bool selected) {
  ImGui::PushID(id);
  const bool clicked = ImGui::Selectable("##item", selected);
  ImGui::PopID();
  ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + pixels(2));
  text(shortened(name, ImGui::GetContentRegionAvail().x));
  return clicked;
}

}  // namespace fragplay::viewer
