#include "compiler/site/flatten.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "base/error.h"
#include "base/limits.h"
#include "compiler/lexer.h"
#include "compiler/line_map.h"

namespace fragplay::compiler {
namespace {

struct LineChange {
  std::optional<std::size_t> included;
  bool is_once = false;
};

// By line. The directives that are not includes only become comments.
std::map<std::uint32_t, LineChange> changes_to(const SourceFile& file, const Language& language) {
  std::map<std::uint32_t, LineChange> changes;
  Lexer lexer(file.text);
  for (Token token = lexer.next(); !token.is_end(); token = lexer.next()) {
    if (!token.starts_line || token != "#") continue;
    const Token name = lexer.next_on_line();
    if (name == "include") {
      const auto found = file.includes.find(std::string(quoted_text(lexer.rest_of_line())));
      if (found != file.includes.end()) changes[token.line].included = found->second;
    } else if (name == "pragma") {
      if (lexer.next_on_line() == "once") changes[token.line].is_once = true;
    } else if (std::ranges::any_of(language.directives,
                                   [&](std::string_view start) { return name.text.starts_with(start); })) {
      lexer.rest_of_line();
      changes[token.line] = {};
    }
  }
  return changes;
}

}  // namespace

std::string Flattener::text_of(std::size_t file) {
  std::string text;
  append(file, project_.language_of(file), text);
  return text;
}

void Flattener::append(std::size_t file, const Language& language, std::string& text) {
  const SourceFile& source = project_.files[file];
  const std::map<std::uint32_t, LineChange> changes = changes_to(source, language);
  done_.insert(file);
  const std::string own = with_unix_newlines(source.text);
  std::uint32_t number = 0;
  for (const auto piece : std::views::split(own, '\n')) {
    const std::string_view line(piece);
    if (number > 0) text += '\n';
    const auto change = changes.find(++number);
    if (change == changes.end()) {
      text += line;
      continue;
    }
    const std::size_t hash = line.find('#');
    text += fmt::format("{}// {}", line.substr(0, hash), line.substr(hash + 1));
    if (const auto included = change->second.included; included && !done_.contains(*included)) {
      append(*included, language, text += '\n');
    }
    if (text.size() > limits::kSourceBytes) {
      throw Error(
          "", fmt::format("is past the limit of {} MiB of GLSL with its includes", limits::kSourceBytes / limits::kMiB),
          kRemedyForSize);
    }
  }
  if (std::ranges::none_of(changes, [](const auto& change) { return change.second.is_once; })) done_.erase(file);
}

}  // namespace fragplay::compiler
