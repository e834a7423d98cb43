#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>

// The calls on files that differ between systems. Those that can fail set errno.
namespace fragplay::system {

// The start of `path`, up to its last name.
[[nodiscard]] std::string folder_part(const std::string& path);

// Whether it does not depend on the working folder.
[[nodiscard]] bool is_absolute(const std::string& path);
// Whether a mere look at it would contact another machine, and log in there as the user.
[[nodiscard]] bool is_network_path(const std::string& path);

// The whole path, with "/" between its names; or `path` itself if it leads nowhere.
[[nodiscard]] std::string follow_links(const std::string& path);

// The same for every name of one file, links included.
using FileId = std::array<std::uint64_t, 2>;

struct FileStatus {
  enum class Kind : std::uint8_t { plain, folder, pipe, device };

  Kind kind = Kind::plain;
  // These three say nothing unless the file is plain.
  FileId id{};
  std::uint64_t size = 0;
  std::int64_t change_stamp = 0;  // differs after each write

  bool operator==(const FileStatus&) const = default;
};
// Of what `path` leads to; empty if that is nothing.
[[nodiscard]] std::optional<FileStatus> status_of(const std::string& path);

[[nodiscard]] bool is_writable(const std::string& path);
// Opens a file for writing only if there is nothing of that name; else null.
[[nodiscard]] std::FILE* create_new(const std::string& path);
void copy_permissions(const std::string& from, const std::string& to);
// For all who may read it.
[[nodiscard]] bool make_executable(const std::string& path);
[[nodiscard]] bool replace(const std::string& from, const std::string& to);

enum class UserFolder : std::uint8_t {
  home,
  cache,  // for what can be fetched again
  state,  // for what a program remembers
};
// Empty if the user has none. It need not exist yet.
[[nodiscard]] std::string path_of(UserFolder folder);

}  // namespace fragplay::system
