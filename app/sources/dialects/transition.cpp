// gl-transitions
#include "sources/dialects/transition.h"

#include "sources/dialects/wiring.h"
#include "sources/parameters.h"

namespace fragplay::sources {
namespace {

compiler::Vocabulary adapt_transition(const Scene& /*scene*/, const Pass& /*pass*/, compiler::PassCode& /*code*/) {
  return {.declarations = {{"ratio", "float ratio = iResolution.x / iResolution.y;"},
                           {"getFromColor", "vec4 getFromColor(vec2 at) { return texture(iChannel0, at); }"},
                           {"getToColor", "vec4 getToColor(vec2 at) { return texture(iChannel1, at); }"}},
          .values = {{"ratio", "iResolution.x / iResolution.y"}},
          .entry_point = {{"transition", "vec4 transition(vec2 uv)", "_fpResult = transition(_fpUnit);"}}};
}

// What follows the = that a comment starts with, up to `end` or a semicolon.
std::string_view assigned_in(std::string_view comment, std::string_view end) {
  comment = trimmed(comment.substr(0, comment.find(end)));
  return comment.starts_with('=') ? comment.substr(0, comment.find(';')).substr(1) : "";
}

bool ends_with_word(std::string_view text, std::string_view word) {
  if (!text.ends_with(word)) return false;
  text.remove_suffix(word.size());
  return text.empty() || std::string_view(" \t,;/").contains(text.back());
}

// The value that a comment gives a uniform, as in `uniform float a /* = 1. */, b; // = 2.`
std::string_view default_of(const std::string& name, std::string_view text) {
  for (std::size_t at = 0; (at = text.find("uniform ", at)) != std::string_view::npos;) {
    const std::string_view rest = text.substr(at);
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    at += line.size();
    if (!ShaderText(line).mentions(name)) continue;
    for (std::size_t open = 0; (open = line.find("/*", open)) != std::string_view::npos; open += 2) {
      if (ends_with_word(trimmed(line.substr(0, open)), name)) return assigned_in(line.substr(open + 2), "*/");
    }
    if (line.contains("//")) return assigned_in(line.substr(line.find("//") + 2), "//");
  }
  return {};
}

void wire_transition(const Reading& reading) {
  Project& project = reading.project;
  add_parameter(project.scene, transition_progress());
  Pass pass{PassKind::image,
            "Image",
            0,
            {picture_input(kStartImage, kLinearClamped), picture_input(kEndImage, kLinearClamped)}};
  wire_free_uniforms(reading, pass, reading.file);
  for (Parameter& parameter : project.scene.parameters) {
    const std::string_view value = default_of(parameter.name, project.files[reading.file].text);
    parameter.value = parse_components(value, parameter.components).value_or(parameter.value);
  }
  add_pass(project, std::move(pass), reading.file);
}

bool is_transition(const ShaderText& text) {
  return text.has({"vec4", "transition", "("}) && !text.mentions("main") &&
         (text.takes_for_given("getToColor") || !text.mentions("mainImage"));
}

}  // namespace

const Dialect kTransition{{"transition", "", {}, adapt_transition}, is_transition, wire_transition};

}  // namespace fragplay::sources
