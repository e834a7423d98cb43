#include "viewer/debug_tools.h"

#include <fmt/format.h>

#include <algorithm>

#include "debug/value_text.h"
#include "viewer/widgets.h"

namespace fragplay::viewer {
namespace {

void draw_swatch(ImU32 tint) {
  const float side = ImGui::GetTextLineHeight();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + side, corner.y + side}, tint, pixels(4));
  ImGui::Dummy({side, side});
  ImGui::SameLine();
}

void draw_reading(const Inspection::Reading& reading, float width) {
  const Vec4 value = reading.value.value_or(Vec4{});
  const auto shown = [&](int part) { return value[part] > 0 ? std::min(value[part], 1.0F) : 0; };
  draw_swatch(ImColor(shown(0), shown(1), shown(2)));
  const std::string words = reading.value ? debug::floats_text(value, 4) : "discarded";
  text(fmt::format("{}  at {}, {}", words, reading.pixel.x, reading.pixel.y), colour::kFaintText,
       width - ImGui::GetFrameHeight());
}

std::string duration_text(float seconds) {
  return seconds < 1e-3F ? fmt::format("{:.3g} µs", seconds * 1e6F) : fmt::format("{:.3g} ms", seconds * 1e3F);
}

}  // namespace

void DebugTools::toggle_picking() {
  is_picking_ = !is_picking_;
  picked_.reset();
}

void DebugTools::switch_off() {
  marks_faults_ = shows_times_ = is_picking_ = false;
  picked_.reset();
}

void DebugTools::draw_readings(float width) {
  const Inspection::Answer answer = inspection_.answer();
  const auto& reading = answer.reading;
  if (reading) draw_reading(*reading, width);
  if (!answer.has_pass) return text("No pass draws this buffer", colour::kAccent, width);
  if (marks_faults_) {
    draw_swatch(IM_COL32(255, 0, 255, 255));
    text("NaN");
    ImGui::SameLine(0, pixels(16));
    draw_swatch(IM_COL32(0, 255, 255, 255));
    text("infinity");
  }
  if (shows_times_) draw_heat_legend(reading, width);
  if (is_picking_ && !picked_) text("Click a pixel to see its variables", colour::kAccent, width);
}

void DebugTools::draw_heat_legend(const std::optional<Inspection::Reading>& reading, float width) {
  const auto findings = inspection_.examiner().findings();
  if (findings && !findings->failure.empty()) return text(findings->failure, colour::kErrorText, width);
  if (!findings || !findings->tiles) return text("Timing the tiles…");
  constexpr int kSteps = 24;
  const float step = pixels(3), height = ImGui::GetTextLineHeight();
  ImVec2 corner = ImGui::GetCursorScreenPos();
  for (int index = 0; index < kSteps; ++index, corner.x += step) {
    const auto [red, green, blue, alpha] = heat_colour(static_cast<float>(index) / (kSteps - 1));
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + step, corner.y + height},
                                              IM_COL32(red, green, blue, alpha));
  }
  ImGui::Dummy({kSteps * step, height});
  ImGui::SameLine();
  text(fmt::format("0 to {} a tile", duration_text(findings->tiles->nearly_longest)));
  const std::string here = reading ? "; here " + duration_text(findings->tiles->at(reading->pixel)) : "";
  text("on the interpreter" + here, colour::kFaintText, width);
}

void DebugTools::draw_source(const std::shared_ptr<const Demo>& demo, ImVec2 place, ImVec2 size) {
  if (!picked_ || !inspection_.answer().has_pass) return;
  const ImVec2 centre{(*picked_)[0] * display_size().x, (1 - (*picked_)[1]) * display_size().y};
  ImGui::GetBackgroundDrawList()->AddCircle(centre, pixels(7), IM_COL32_BLACK, 0, pixels(4));
  ImGui::GetBackgroundDrawList()->AddCircle(centre, pixels(7), IM_COL32_WHITE, 0, pixels(2));

  const auto findings = inspection_.examiner().findings();
  const bool is_about_demo = findings && findings->subject.pixel && findings->subject.demo.lock() == demo;
  if (!panel_.draw(is_about_demo ? findings : nullptr, demo->scene, place, size)) picked_.reset();
}

}  // namespace fragplay::viewer
