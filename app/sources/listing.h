#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace fragplay::sources {

// What a demo can be found and sorted by. All but the title may be unknown.
struct Listing {
  std::string title, author;
  std::string id;    // on Shadertoy
  std::string tags;  // with spaces between them
  std::int64_t likes = 0;
  std::int64_t date = 0;  // in seconds from 1970

  bool operator==(const Listing&) const = default;
};

// The id in a shader's address on Shadertoy. Empty unless the text is such an address and no more.
[[nodiscard]] std::optional<std::string> id_in_address(std::string_view text);

}  // namespace fragplay::sources
