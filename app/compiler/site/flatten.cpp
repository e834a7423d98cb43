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
  bool is_conditional = false;  // lies inside an #if
};

// By line. The directives that are not includes only become comments.
std::map<std::uint32_t, LineChange> changes_to(const SourceFile& file, const Language& language) {
  std::map<std::uint32_t, LineChange> changes;
  Lexer lexer(file.text);
  int open_conditionals = 0;
  for (Token token = lexer.next(); !token.is_end(); token = lexer.next()) {
    if (!token.starts_line || token != "#") continue;
    const Token name = lexer.next_on_line();
    if (is_one_of(name.text, {"if", "ifdef", "ifndef"})) {
      ++open_conditionals;
    } else if (name == "endif") {
      --open_conditionals;
    } else if (name == "include") {
      const auto found = file.includes.find(std::string(quoted_text(lexer.rest_of_line())));
      if (found == file.includes.end()) continue;
      changes[token.line] = {.included = found->second, .is_conditional = open_conditionals > 0};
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
  append(file, project_.language_of(file), false, text);
  return text;
}

void Flattener::append(std::size_t file, const Language& language, bool is_conditional, std::string& text) {
  const SourceFile& source = project_.files[file];
  const std::map<std::uint32_t, LineChange> changes = changes_to(source, language);
  const bool is_once = std::ranges::any_of(changes, [](const auto& change) { return change.second.is_once; });
  // A copy inside an #if may be skipped, so a later #include needs its own. A guard lets only the first one count.
  const bool needs_guard = is_once && (is_conditional || guarded_.contains(file));
  if (needs_guard) {
    guarded_.insert(file);
    text += fmt::format("#ifndef FRAGPLAY_ONCE_{0}\n#define FRAGPLAY_ONCE_{0}\n", file);
  }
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
    std::size_t hash = line.find('#');
    const std::size_t comment_end = line.find("*/", hash);
    // A comment before the directive may hold a # too.
    if (comment_end < line.find("/*", hash) && line.find('#', comment_end) != std::string_view::npos)
      hash = line.find('#', comment_end);
    text += fmt::format("{}// {}", line.substr(0, hash), line.substr(hash + 1));
    if (const auto included = change->second.included; included && !done_.contains(*included)) {
      text += '\n';
      append(*included, language, is_conditional || change->second.is_conditional, text);
    }
    if (text.size() > limits::kSourceBytes) {
      throw Error(
          "", fmt::format("is past the limit of {} MiB of GLSL with its includes", limits::kSourceBytes / limits::kMiB),
          kRemedyForSize);
    }
  }
  if (needs_guard) text += "\n#endif";
  if (!is_once || is_conditional) done_.erase(file);
}

}  // namespace fragplay::compiler
