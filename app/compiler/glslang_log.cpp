#include "compiler/glslang_log.h"

#include <fmt/format.h>

#include <cstdlib>
#include <ranges>

#include "compiler/declarations.h"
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
  for (const char* noise : {"temp ", "global ", "const ", "uniform ", "in ", "out ", "inout ", "highp ", "smooth "}) {
    replace_all(message, fmt::format("' {}", noise), "'");
    replace_all(message, fmt::format("'{}", noise), "'");
    replace_all(message, fmt::format("{{ {}", noise), "{");
    // After a comma, the others may be words of the sentence.
    if (is_one_of(noise, {"temp ", "highp "})) replace_all(message, fmt::format(", {}", noise), ", ");
  }
  replace_all(message, " highp ", " ");
  for (int size = 2; size <= 4; ++size) {
    for (const auto& [scalar, vector] :
         {std::pair{"float", "vec"}, {"int", "ivec"}, {"uint", "uvec"}, {"bool", "bvec"}}) {
      replace_all(message, fmt::format("{}-component vector of {}", size, scalar), fmt::format("{}{}", vector, size));
    }
    for (int rows = 2; rows <= 4; ++rows) {
      replace_all(message, fmt::format("{}X{} matrix of float", size, rows),
                  rows == size ? fmt::format("mat{}", size) : fmt::format("mat{}x{}", size, rows));
    }
  }
  replace_all(message, "'' : ", "");
  replace_all(message, "' : ", "': ");
  replace_all(message, "  ", " ");
  replace_all(message, kRenamedPrefix, "");
  for (const std::string_view name : kReplacedBuiltIns) replace_all(message, replacement_of(name), name);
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
  const std::string_view place = line.substr(0, lead);
  const std::string number(place.substr(place.find(':') + 1));
  return {static_cast<int>(std::strtol(number.c_str(), nullptr, 10)),
          lead == std::string_view::npos ? line : line.substr(lead + kLead.size())};
}

// The one on its line that the message quotes, else the last.
std::size_t token_at_fault(const LoggedError& error, const Listing& listing, const Tokens& tokens) {
  const std::size_t last = *listing.token_on(error.line);
  const std::string_view quoted = quoted_text(error.message);
  const auto is_quoted = [&](std::size_t at) {
    return tokens[at] == quoted || (quoted == "assign" && tokens[at] == "=");
  };
  for (std::size_t at = listing.first_token_on(error.line); at < last; ++at) {
    if (is_quoted(at)) return at;
  }
  for (std::size_t at = last; at > 0 && tokens[at].line == tokens[last].line; --at) {
    if (is_quoted(at)) return at;
    if (at < last && starts_statement(tokens[at])) break;
  }
  return last;
}

std::size_t end_of_statement(const Tokens& tokens, std::size_t at) {
  while (at + 1 < tokens.size() && !starts_statement(tokens[at])) ++at;
  return at;
}

std::optional<SourceFault> find_html_escape(const Tokens& tokens) {
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    const Token& name = tokens[at + 1];
    if (tokens[at] != "&" || name.spaced || !is_one_of(name.text, {"lt", "gt", "amp"}) || tokens[at + 2] != ";")
      continue;
    return SourceFault{name.line, fmt::format("'&{};' is an HTML escape", name.text),
                       "write <, > and & for &lt;, &gt; and &amp;, or copy the code as the page shows it",
                       tokens[at].column};
  }
  return std::nullopt;
}

SourceFault fault_outside_the_tokens(const LoggedError& error, const Listing& listing, const Tokens& tokens) {
  const std::string cause = in_plain_words(std::string(error.message));
  // Our own main() comes last, so that is where glslang notices code that is unfinished.
  if (listing.is_after_the_tokens(error.line) && cause.starts_with("syntax error")) {
    return {tokens.back().line, "the code ends in the middle of something: is a '}' or ';' missing?"};
  }
  if (!cause.starts_with("'main")) return {0, cause};
  return {0, cause.substr(0, cause.find(':')) + " does not have the parameters that Shadertoy gives it"};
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

SourceFault errors_of(std::string_view log, const Listing& listing, const Tokens& tokens) {
  for (const auto& [lead, cause] :
       {std::pair{"Recursion detected:", "'{}' calls itself, directly or not, and GLSL has no recursion"},
        std::pair{"No function definition (body) found:", "'{}' is called, but has no body"}}) {
    const std::size_t at = log.find(lead);
    if (at == std::string_view::npos) continue;
    const std::string name = function_name(log.substr(at));
    const auto first = std::ranges::find(tokens, name, &Token::text);
    return {first == tokens.end() ? 0 : first->line, in_plain_words(fmt::format(fmt::runtime(cause), name))};
  }
  constexpr std::size_t kMostErrors = 50;
  std::vector<SourceFault> faults;
  std::size_t reported_to = 0;
  for (const auto line : std::views::split(log, '\n')) {
    const LoggedError error = read_error(std::string_view(line));
    if (!listing.token_on(error.line)) {
      if (faults.empty()) faults.push_back(fault_outside_the_tokens(error, listing, tokens));
      continue;
    }
    const std::size_t at = token_at_fault(error, listing, tokens);
    if (at < reported_to || error.message.contains("compilation terminated")) continue;
    faults.push_back(
        {.line = tokens[at].line, .cause = in_plain_words(std::string(error.message)), .column = tokens[at].column});
    reported_to = end_of_statement(tokens, at) + 1;
    if (faults.size() == kMostErrors) break;
  }
  if (faults.empty()) return {0, std::string(log)};
  if (const auto escape = find_html_escape(tokens); escape && escape->line == faults.front().line) return *escape;
  SourceFault first = faults.front();
  first.others.assign(faults.begin() + 1, faults.end());
  return first;
}

}  // namespace fragplay::compiler
