#pragma once

#include <string>

namespace fragplay::system {

// Starts the program that FRAGPLAY_EDITOR names, or else the desktop's own for plain text, and leaves it running. The
// desktop's choice for the file's own type may be fragplay. `path` is a whole one. Throws Error.
void open_in_editor(const std::string& path);

}  // namespace fragplay::system
