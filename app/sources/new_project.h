#pragma once

#include "sources/import.h"
#include "sources/text_files.h"

namespace fragplay::sources {

// Writes a project that plays, to start from. Throws Error, and then leaves nothing behind.
void write_new_project(const Path& folder);

}  // namespace fragplay::sources
