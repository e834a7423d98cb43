#pragma once

#include <string>
#include <string_view>

#include "demo/take.h"

// The text files of --record and --replay. docs/export.md gives the format.
namespace fragplay::sources {

// How every one starts.
inline constexpr std::string_view kTakeMark = "fragplay take";

[[nodiscard]] std::string take_as_text(const Take& take);
// Throws an Error that names the line.
[[nodiscard]] Take read_take(const std::string& path);

}  // namespace fragplay::sources
