#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

// The calls on files that differ between Linux and Windows.
namespace fragplay::file_system {

// The start of `path`, up to its last name.
[[nodiscard]] std::string folder_part(const std::string& path);

// `path` itself if it leads nowhere.
[[nodiscard]] std::string follow_links(const std::string& path);

// The same for every name of one file, links included.
using FileId = std::array<std::uint64_t, 2>;
// Empty unless `path` leads to a plain file.
[[nodiscard]] std::optional<FileId> id_of(const std::string& path);

// Opens a file for writing only if there is nothing of that name. Returns its descriptor, or -1 with errno set.
[[nodiscard]] int create_new(const std::string& path);

// False, with errno set, on failure.
[[nodiscard]] bool replace(const std::string& from, const std::string& to);

}  // namespace fragplay::file_system
