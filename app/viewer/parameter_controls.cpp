#include "viewer/parameter_controls.h"

#include <algorithm>
#include <cmath>

#include "viewer/widgets.h"

namespace fragplay::viewer {
namespace {

bool edit_numbers(const Parameter& parameter, Vec4& value) {
  bool changed = false;
  if (parameter.kind == Parameter::Kind::colour) {
    changed = ImGui::ColorEdit3("##colour", value.data(), ImGuiColorEditFlags_Float | ImGuiColorEditFlags_NoDragDrop);
  }
  const bool whole = parameter.kind == Parameter::Kind::integer;
  const char* format = whole ? "%.0f" : "%.4g";
  for (int i = parameter.kind == Parameter::Kind::colour ? 3 : 0; i < std::min(parameter.components, 4); ++i) {
    const float least = parameter.minimum[i];
    const float most = parameter.maximum[i];
    const float step = whole ? std::max(parameter.step, 1.0F) : parameter.step;
    ImGui::PushID(i);
    if (parameter.has_range(i) ? ImGui::SliderFloat("##value", &value[i], least, most, format)
                               : ImGui::DragFloat("##value", &value[i], step > 0 ? step / 4 : 0.01F, 0, 0, format)) {
      if (step > 0 && parameter.has_range(i)) {
        value[i] = std::min(least + std::round((value[i] - least) / step) * step, most);
      }
      changed = true;
    }
    ImGui::PopID();
  }
  return changed;
}

bool edit_choice(const Parameter& parameter, float& value) {
  const auto chosen = std::ranges::find(parameter.choices, value, &Parameter::Choice::value);
  if (!ImGui::BeginCombo("##choice", chosen == parameter.choices.end() ? "" : chosen->label.c_str())) return false;
  const float before = value;
  for (int i = 0; i < std::ssize(parameter.choices); ++i) {
    const Parameter::Choice& choice = parameter.choices[i];
    if (list_item(i, choice.label, choice.value == before)) value = choice.value;
  }
  ImGui::EndCombo();
  return value != before;
}

bool edit_value(const Parameter& parameter, Vec4& value) {
  if (parameter.kind == Parameter::Kind::event) {
    value = {1};
    return ImGui::Button("Trigger", {-FLT_MIN, 0});
  }
  if (parameter.kind == Parameter::Kind::boolean) {
    bool on = value[0] != 0;
    const bool changed = ImGui::Checkbox("##on", &on);
    value = {on ? 1.0F : 0.0F};
    return changed;
  }
  return parameter.choices.empty() ? edit_numbers(parameter, value) : edit_choice(parameter, value[0]);
}

}  // namespace

Edit edit_parameter(const Parameter& parameter, Vec4& value, bool can_reset) {
  ImGui::PushID(parameter.name.c_str());
  ImGui::PushItemWidth(-FLT_MIN);
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  const float button = can_reset ? ImGui::CalcTextSize("Reset").x + 2 * ImGui::GetStyle().FramePadding.x : 0;
  text(shortened(parameter.shown_name(), ImGui::GetContentRegionAvail().x - button), colour::kFaintText);
  if (can_reset) ImGui::SameLine(right - button);
  const bool resets = can_reset && ImGui::SmallButton("Reset");
  const bool changed = edit_value(parameter, value);
  ImGui::PopItemWidth();
  ImGui::PopID();
  return resets ? Edit::reset : changed ? Edit::change : Edit::none;
}

}  // namespace fragplay::viewer
