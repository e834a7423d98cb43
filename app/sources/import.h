#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/bytes.h"
#include "sources/playlist.h"

namespace fragplay::sources {

// Files by their paths within a folder.
using FolderFiles = std::map<std::string, Bytes>;

// A project folder that gives the same pixels as `content`, whose media must be resolved.
[[nodiscard]] FolderFiles project_folder_files(const Content& content);

// A name for a file that is safe on any system, whatever `text` holds. It is never empty.
[[nodiscard]] std::string safe_file_name(std::string_view text);

// Writes all the files or none, and never over one that exists. Throws Error.
void write_new_files(const std::string& folder, const FolderFiles& files);

}  // namespace fragplay::sources
