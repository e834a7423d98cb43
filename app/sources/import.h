#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/bytes.h"
#include "sources/playlist.h"

namespace fragplay::sources {

// Files by their paths within a folder.
using FolderFiles = std::map<std::string, Bytes>;

// A project folder that gives the same pixels as `content`, which is no show and whose media must be resolved. Throws
// Error.
[[nodiscard]] FolderFiles project_folder_files(const Content& content);

// The same for a show, with a folder for each part. `on_part` sees each one before it is written.
[[nodiscard]] FolderFiles show_folder_files(const ShowPlan& plan, const LoadOptions& options,
                                            const std::function<void(Content&)>& on_part);

// A name for a file, of letters, digits and "_-." alone, whatever `text` holds. It starts with a letter or a digit.
[[nodiscard]] std::string safe_file_name(std::string_view text);

}  // namespace fragplay::sources
