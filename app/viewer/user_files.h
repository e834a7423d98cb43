#pragma once

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/path.h"

// The files that the viewer keeps in the user's own folders.
namespace fragplay::viewer {

// Empty if the user has no such folder.
[[nodiscard]] Path user_file(system::UserFolder folder, const std::string& name);
// With the folders on the way. Throws Error.
void write_user_file(const Path& path, ByteView bytes);

// Differs after each change to a plain file. It is empty for anything else.
[[nodiscard]] std::string version_of(const std::string& path);

// Records by key, in a folder of the user's. One that is lost or damaged is made again, so nothing here fails.
class Cache {
 public:
  // Of more records than that, the oldest are removed.
  Cache(const std::string& name, std::size_t most_records, system::UserFolder folder = system::UserFolder::cache);

  // Null if there is none.
  [[nodiscard]] nlohmann::json read(const std::string& key) const;
  void write(const std::string& key, const nlohmann::json& record);
  void remove(const std::string& key);
  // The newest first.
  [[nodiscard]] std::vector<Path> files() const;
  [[nodiscard]] static nlohmann::json read_record(const Path& file, const std::string* key = nullptr);

 private:
  [[nodiscard]] Path file_for(const std::string& key) const;

  Path folder_;
  std::size_t most_records_;
  std::size_t writes_ = 0;
};

}  // namespace fragplay::viewer
