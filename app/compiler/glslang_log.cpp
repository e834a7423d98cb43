#include "compiler/glslang_log.h"

#include <fmt/format.h>

#include <cstdlib>

#include "compiler/rewrite.h"
#include "spirv/passes/fill_placeholders.h"

namespace fragplay::compiler {
namespace {

// The function on the next line of glslang's log, where it has its parameters: "update(vf3;".
std::string function_name(std::string_view log) {
  log = log.substr(0, log.find('(', log.find('\n')));
  return std::string(log.substr(log.rfind(' ') + 1));
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
}

// "vec3" for glslang's " temp highp 3-component vector of float", and the shader's own names for those that we gave it.
std::string in_plain_words(std::string message) {
  for (const char* noise : {" temp ", " global ", " const ", " uniform ", " in ", " out ", " inout "}) {
    replace_all(message, fmt::format("'{}", noise) + "highp ", "'");
  }
  for (const char* noise : {"' temp ", "' global ", "' const "}) replace_all(message, noise, "'");
  for (int size = 2; size <= 4; ++size) {
    for (const auto& [scalar, vector] :
         {std::pair{"float", "vec"}, {"int", "ivec"}, {"uint", "uvec"}, {"bool", "bvec"}}) {
      replace_all(message, fmt::format("{}-component vector of {}", size, scalar), fmt::format("{}{}", vector, size));
    }
    replace_all(message, fmt::format("{0}X{0} matrix of float", size), fmt::format("mat{}", size));
  }
  replace_all(message, "'' : ", "");
  replace_all(message, "' : ", "': ");
  replace_all(message, "  ", " ");
  replace_all(message, kRenamedPrefix, "");
  replace_all(message, spirv::kZeroPlaceholder, "");
  replace_all(message, "memory exhausted", "the code nests past the parser's limit of 10000 levels");
  return message.erase(0, message.find_first_not_of(' '));
}

struct LoggedError {
  int line = 0;
  std::string_view message;
};

// It reads "pass:12: error: 'x' : undeclared identifier".
LoggedError read_error(std::string_view line) {
  constexpr std::string_view kLead = "error: ";
  const std::size_t lead = line.find(kLead);
  const std::string place(line.substr(0, lead));
  return {static_cast<int>(std::strtol(place.c_str() + place.find(':') + 1, nullptr, 10)),
          lead == std::string_view::npos ? line : line.substr(lead + kLead.size())};
}

}  // namespace

std::vector<int> lines_with_error(std::string_view log, std::string_view words) {
  std::vector<int> lines;
  for (std::size_t at = 0; (at = log.find(words, at)) != std::string_view::npos; at += words.size()) {
    const std::size_t start = log.rfind('\n', at) + 1;
    lines.push_back(read_error(log.substr(start, at - start)).line);
  }
  return lines;
}

SourceFault first_error(std::string_view log, const Listing& listing, const Tokens& tokens) {
  for (const auto& [lead, cause] :
       {std::pair{"Recursion detected:", "'{}' calls itself, directly or not, and GLSL has no recursion"},
        std::pair{"No function definition (body) found:", "'{}' is called, but has no body"}}) {
    const std::size_t at = log.find(lead);
    if (at == std::string_view::npos) continue;
    const std::string name = function_name(log.substr(at));
    const auto first = std::ranges::find(tokens, name, &Token::text);
    return {first == tokens.end() ? 0 : first->line, in_plain_words(fmt::format(fmt::runtime(cause), name))};
  }
  const LoggedError error = read_error(log.substr(0, log.find('\n')));
  const std::string cause = in_plain_words(std::string(error.message));
  if (const std::optional<std::size_t> token = listing.token_on(error.line)) return {tokens[*token].line, cause};
  // Our own main() comes last, so that is where glslang notices code that is unfinished.
  if (listing.is_after_the_tokens(error.line) && cause.starts_with("syntax error")) {
    return {tokens.back().line, "the code ends in the middle of something: is a '}' or ';' missing?"};
  }
  if (!cause.starts_with("'main")) return {0, cause};
  return {0, cause.substr(0, cause.find(':')) + " does not have the parameters that Shadertoy gives it"};
}

}  // namespace fragplay::compiler
