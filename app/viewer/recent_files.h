#pragma once

#include <string>
#include <vector>

// What the user has opened, kept in fragplay/recent.txt under $XDG_STATE_HOME. The list is only a convenience, so a
// failure to read or write it is not an error.
namespace fragplay::viewer {

// Those that still exist, newest first.
[[nodiscard]] std::vector<std::string> recent_files();
void remember_file(const std::string& path);

}  // namespace fragplay::viewer
