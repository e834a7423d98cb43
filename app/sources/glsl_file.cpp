#include "compiler/lexer.h"
#include "sources/dialects/dialect.h"
#include "sources/readers.h"

namespace fragplay::sources {
namespace {

// "// Title: Waves" and "// Author: ..." among the comments that the file starts with.
Credits read_credits(std::string_view text) {
  Credits credits;
  const std::string head = compiler::with_unix_newlines(text.substr(0, 4096));
  for (std::size_t at = 0; at < head.size();) {
    const std::size_t end = head.find('\n', at);
    if (end == std::string::npos) break;
    const std::string_view line = trimmed(std::string_view(head).substr(at, end - at));
    at = end + 1;
    if (!line.empty() && !line.starts_with("//")) break;
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) continue;
    const std::string key = lower_case(trimmed(line.substr(2, colon - 2)));
    std::string* value = key == "title"         ? &credits.title
                         : key == "author"      ? &credits.author
                         : key == "description" ? &credits.description
                                                : nullptr;
    if (value && value->empty()) *value = trimmed(line.substr(colon + 1));
  }
  return credits;
}

}  // namespace

Project read_glsl(std::string text, const std::string& name, const Path& path, const FileObserver& on_read,
                  const Dialect* dialect) {
  Project project{.scene = {.credits = read_credits(text)}, .unfed = Unfed::missing};
  GlslLoader loader(project, on_read);
  const std::size_t file = loader.add(name, std::move(text), path);
  if (!dialect) dialect = &dialect_of(project.files[file].text);
  project.language = &dialect->language;
  dialect->wire({project, loader, file, path, on_read});
  return project;
}

}  // namespace fragplay::sources
