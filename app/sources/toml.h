#pragma once

#include <string>
#include <string_view>

// toml++ 3.3 asserts that some malformed input is impossible. Under NDEBUG it would let the compiler assume so, and
// else abort; with neither, it reports a parse error.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

// Its test for white space is undefined for many letters, from 'é' to kana, though not beyond U+FFFF. So the parser is
// given all but ASCII in plane 12, which Unicode leaves empty.
namespace fragplay::sources {

// Takes valid UTF-8, and throws toml::parse_error.
[[nodiscard]] toml::table parse_toml(std::string_view text);

// A string, key or message of the parser's, as the file has it.
[[nodiscard]] std::string text_from_toml(std::string_view text);

}  // namespace fragplay::sources
