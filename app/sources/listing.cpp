#include "sources/listing.h"

#include <algorithm>
#include <cctype>

#include "sources/text_files.h"

namespace fragplay::sources {

std::optional<std::string> id_in_address(std::string_view text) {
  constexpr std::size_t kIdLength = 6;
  text = trimmed(text);
  const auto skip = [&](std::string_view start) {
    const bool is_there = text.starts_with(start);
    if (is_there) text.remove_prefix(start.size());
    return is_there;
  };
  if (!skip("https://")) skip("http://");
  skip("www.");
  if (!skip("shadertoy.com/") || !(skip("view/") || skip("embed/")) || text.contains('\n')) return std::nullopt;
  const std::string_view id = text.substr(0, text.find_first_of("/?#"));
  const bool is_id = id.size() == kIdLength && std::ranges::all_of(id, [](unsigned char c) { return std::isalnum(c); });
  return is_id ? std::optional(std::string(id)) : std::nullopt;
}

}  // namespace fragplay::sources
