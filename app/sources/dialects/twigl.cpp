#include <fmt/format.h>

#include "compiler/interface_variables.h"
#include "sources/dialects/twigl_helpers.h"
#include "sources/dialects/wiring.h"

namespace fragplay::sources {
namespace {

// The buffer that keeps the second output until the first has been drawn, so that both see the same last frame.
constexpr std::string_view kSecondOutput = "o1";

struct TwiglInput {
  std::string_view type, name, classic_name, value;
};

// Code counts on `s` being zero.
constexpr TwiglInput kTwiglInputs[] = {
    {"vec2", "r", "resolution", "iResolution.xy"},
    {"vec2", "m", "mouse", "_fpHover / iResolution.xy"},
    {"float", "t", "time", "iTime"},
    {"float", "f", "frame", "float(iFrame + 1)"},
    {"float", "s", "sound", "0."},
};

void wrap_in_main(compiler::Tokens& tokens) {
  if (tokens.empty()) return;
  const auto on_line_of = [](const compiler::Token& near, std::string_view text) {
    return compiler::Token{.text = text,
                           .line = near.line,
                           .kind = text.size() > 1 ? compiler::TokenKind::name : compiler::TokenKind::symbol};
  };
  for (const std::string_view text : {"{", ")", "(", "main", "void"})
    tokens.insert(tokens.begin(), on_line_of(tokens.front(), text));
  for (const std::string_view text : {";", "}"}) tokens.push_back(on_line_of(tokens.back(), text));
}

std::string output_of(const compiler::Tokens& tokens, bool second) {
  const auto mentions = [&](std::string_view name) {
    return std::ranges::contains(tokens, name, &compiler::Token::text);
  };
  for (const compiler::InterfaceVariable& variable : compiler::find_interface_variables(tokens)) {
    if (variable.role != compiler::InterfaceVariable::Role::output || (second && variable.location() != "1")) continue;
    return second ? fmt::format("{}{}", variable.name == "o1" ? compiler::kRenamedPrefix : "", variable.name.text)
                  : "{}";
  }
  if (second || mentions("o0")) return second ? "o1" : "o0";
  return mentions("gl_FragColor") || mentions("gl_FragData") ? "{}" : "o";
}

compiler::Vocabulary adapt_twigl(const Scene& /*scene*/, const Pass& pass, compiler::PassCode& code) {
  if (!compiler::has_main(code.tokens)) wrap_in_main(code.tokens);
  compiler::Vocabulary vocabulary{.declarations = twigl_helpers(),
                                  .output = output_of(code.tokens, pass.name == kSecondOutput)};
  for (const auto& [type, name, classic_name, value] : kTwiglInputs) {
    vocabulary.declarations.push_back({std::string(name), fmt::format("{} {} = {};", type, name, value)});
    for (const std::string_view each : {name, classic_name}) vocabulary.values.emplace(each, value);
  }
  for (const char* output : {"o", "o0", "o1"})
    vocabulary.declarations.push_back({output, fmt::format("vec4 {} = vec4(0);", output)});
  return vocabulary;
}

// A variable may have the name too.
bool reads_sampler(const ShaderText& text, std::string_view name) {
  const compiler::Tokens& tokens = text.tokens();
  for (std::size_t at = 2; at < tokens.size(); ++at) {
    if (tokens[at] == name && tokens[at - 1] == "(" && tokens[at - 2].text.starts_with("tex")) return true;
  }
  return false;
}

void wire_twigl(const Reading& reading) {
  Scene& scene = reading.project.scene;
  const ShaderText text(reading.project.files[reading.file].text);
  Pass pass{PassKind::image, "Image"};
  std::optional<int> first, second;
  for (const std::string name : {"b", "b0", "backbuffer", "backbuffer0", "b1", "backbuffer1"}) {
    if (!reads_sampler(text, name)) continue;
    std::optional<int>& buffer = name.ends_with('1') ? second : first;
    if (!buffer) buffer = add_buffer(scene, {name});
    pass.channels.push_back(buffer_input(name, *buffer));
  }
  wire_free_uniforms(reading, pass, reading.file);
  const auto add_drawing_pass = [&](int buffer) {
    add_pass(reading.project, {PassKind::buffer, scene.buffers[buffer].name, buffer, pass.channels}, reading.file);
  };
  if (!first && !second) return add_pass(reading.project, pass, reading.file);
  if (!first) first = add_buffer(scene, {"b0"});
  const std::optional<int> held =
      second ? std::optional(add_buffer(scene, {std::string(kSecondOutput)})) : std::nullopt;
  if (held) add_drawing_pass(*held);
  add_drawing_pass(*first);
  if (held) add_copying_pass(reading, *held, second);
  add_copying_pass(reading, *first);
}

bool is_twigl(const ShaderText& text) {
  if (text.mentions_any({"mainImage", "iResolution"})) return false;
  const bool takes_size = text.mentions("gl_FragCoord") && text.takes_for_given("r");
  if (!text.mentions("main")) return text.mentions("FC") || takes_size;
  if (!text.mentions("uniform")) return takes_size || text.takes_for_given("FC");
  const bool is_classic = text.has({"uniform", "vec2", "resolution"}) && !text.mentions("surfacePosition") &&
                          (text.mentions_any({"outColor0", "backbuffer0"}) || text.has({"uniform", "float", "frame"}) ||
                           text.has({"uniform", "float", "sound"}));
  return is_classic || text.has({"uniform", "vec2", "r"});
}

}  // namespace

const Dialect kTwigl{{"twigl", "#define FC gl_FragCoord", {}, adapt_twigl}, is_twigl, wire_twigl};

}  // namespace fragplay::sources
