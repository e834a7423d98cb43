#include "parameter_panel.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace fragplay::web {
namespace {

constexpr int kColourComponents = 3;

std::string type_of(const val& node) { return node["type"].as<std::string>(); }

std::string printed(const char* format, auto number) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), format, number);
  return text.data();
}

// With no more digits than a float has, so that 0.1 stays 0.1.
std::string number_text(float number) { return printed("%.7g", number); }

std::string colour_text(const Vec4& colour) {
  unsigned code = 0;
  for (int index = 0; index < kColourComponents; ++index) {
    code = code << 8 | std::lround(std::clamp(colour[index], 0.0F, 1.0F) * 255);
  }
  return printed("#%06x", code);
}

}  // namespace

ParameterPanel::ParameterPanel(Player& player) : player_(player) {
  listen(panel_, "input", [this](const val& event) { take_change(event["target"]); });
  listen(panel_, "click", [this](const val& event) {
    if (event["target"]["localName"] == val("button")) take_change(event["target"]);
  });
}

void ParameterPanel::update() {
  const Playback& lead = *player_.lead();
  if (scene_ != lead.shared_demo()) {
    scene_ = lead.shared_demo();
    fields_.clear();
    panel_.call<void>("replaceChildren");
    for (int index = 0; index < std::ssize(scene_->scene.parameters); ++index) add_parameter(index);
  }
  for (Field& field : fields_) {
    if (const Vec4 value = lead.parameter(field.parameter); field.shown != value) show(field, value);
  }
}

void ParameterPanel::add_parameter(int index) {
  const Parameter& parameter = parameter_at(index);
  const val group = append(panel_, "fieldset");
  append(group, "legend", parameter.shown_name());
  if (parameter.kind == Parameter::Kind::event) {
    add_field(group, "button", index, 0).set("textContent", val("Trigger"));
  } else if (parameter.kind == Parameter::Kind::boolean) {
    set_attribute(add_field(group, "input", index, 0), "type", "checkbox");
  } else if (!parameter.choices.empty()) {
    const val menu = add_field(group, "select", index, 0);
    for (const auto& [label, value] : parameter.choices) append(menu, "option", label).set("value", number_text(value));
  } else {
    const bool is_colour = parameter.kind == Parameter::Kind::colour;
    if (is_colour) set_attribute(add_field(group, "input", index, 0), "type", "color");
    for (int component = is_colour ? kColourComponents : 0; component < parameter.components; ++component) {
      add_number(group, index, component);
    }
  }
}

val ParameterPanel::add_field(const val& group, const char* tag, int parameter, int component) {
  val node = append(group, tag);
  set_attribute(node, "aria-label", parameter_at(parameter).shown_name());
  fields_.push_back({parameter, component, node});
  return node;
}

void ParameterPanel::add_number(const val& group, int parameter, int component) {
  const Parameter& number = parameter_at(parameter);
  const val node = add_field(group, "input", parameter, component);
  const float step = number.kind == Parameter::Kind::integer ? std::max(number.step, 1.0F) : number.step;
  set_attribute(node, "step", step > 0 ? number_text(step) : "any");
  set_attribute(node, "type", number.has_range(component) ? "range" : "number");
  if (!number.has_range(component)) return;
  set_attribute(node, "min", number_text(number.minimum[component]));
  set_attribute(node, "max", number_text(number.maximum[component]));
  append(group, "output");
}

void ParameterPanel::show(Field& field, const Vec4& value) const {
  field.shown = value;
  const float number = value[field.component];
  const std::string type = type_of(field.node);
  if (type == "range") field.node["nextSibling"].set("value", printed("%.4g", number));
  if (type == "number" && document()["activeElement"] == field.node) return;  // "1." is on its way to "1.5"
  field.node.set("checked", number != 0);
  field.node.set("value", type == "color" ? colour_text(value) : number_text(number));
}

void ParameterPanel::take_change(const val& node) {
  const auto field = std::ranges::find(fields_, node, &Field::node);
  if (field == fields_.end() || !player_.lead() || player_.lead()->shared_demo() != scene_) return;
  Vec4 value = player_.lead()->parameter(field->parameter);
  const auto text = node["value"].as<std::string>();
  const std::string type = type_of(node);
  if (parameter_at(field->parameter).kind == Parameter::Kind::event) {
    value = {1};
  } else if (type == "checkbox") {
    value = {node["checked"].as<bool>() ? 1.0F : 0.0F};
  } else if (type == "color") {
    const unsigned long code = std::strtoul(&text[1], nullptr, 16);
    for (int index = 0; index < kColourComponents; ++index) {
      value[index] = static_cast<float>(code >> 8 * (kColourComponents - 1 - index) & 255) / 255;
    }
  } else if (!text.empty()) {
    value[field->component] = std::strtof(text.c_str(), nullptr);
  }
  player_.set_parameter(field->parameter, value);
}

}  // namespace fragplay::web
