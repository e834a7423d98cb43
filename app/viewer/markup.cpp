#include "viewer/markup.h"

namespace fragplay::viewer {
namespace {

// `text` ends where the tag is closed. False if nothing in it opens the tag.
bool unwrap(std::string& text, const std::string& tag) {
  const std::size_t start = text.rfind("[" + tag);
  const std::size_t end = text.find(']', start);
  if (end == std::string::npos) return false;
  const std::string value = text.substr(0, end).substr(start + 1 + tag.size());
  if (!value.empty() && !value.starts_with('=')) return false;
  text.erase(start, end + 1 - start);
  if (value.size() > 1 && !text.ends_with(value.substr(1))) text += " (" + value.substr(1) + ")";
  return true;
}

std::string without_tag(std::string_view text, const std::string& tag) {
  const std::string closing = "[/" + tag + "]";
  std::string plain;
  for (std::size_t end = 0; (end = text.find(closing)) != std::string::npos; text.remove_prefix(end + closing.size())) {
    std::string piece(text.substr(0, end));
    if (!unwrap(piece, tag)) piece += closing;
    plain += piece;
  }
  return plain.append(text);
}

}  // namespace

std::string without_markup(std::string text) {
  for (const char* tag : {"url", "img", "video", "code", "b", "i", "u"}) text = without_tag(text, tag);
  return text;
}

}  // namespace fragplay::viewer
