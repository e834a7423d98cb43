#include "viewer/user_files.h"

#include <fmt/format.h>

#include <ranges>

#include "base/error.h"

namespace fragplay::viewer {

Path user_file(system::UserFolder folder, const std::string& name) {
  const Path root = system::path_of(folder);
  return root.empty() ? Path() : root / "fragplay" / name;
}

void write_user_file(const Path& path, ByteView bytes) {
  if (path.empty()) throw Error("", "there is no folder for the user's settings", "set HOME");
  std::error_code ignored;  // The write will tell.
  std::filesystem::create_directories(path.parent_path().for_library(), ignored);
  write_file(path, bytes);
}

std::string version_of(const std::string& path) {
  const std::optional<system::FileStatus> status = plain_file_status(path);
  return status ? fmt::format("{} {}", status->size, status->change_stamp) : "";
}

Cache::Cache(const std::string& name, std::size_t most_records, system::UserFolder folder)
    : folder_(user_file(folder, name)), most_records_(most_records) {}

Path Cache::file_for(const std::string& key) const {
  return folder_.empty() ? Path() : folder_ / fmt::format("{:016x}.cbor", std::hash<std::string>()(key));
}

// A file is the CBOR of a pair: the key, and the record.
nlohmann::json Cache::read_record(const Path& file, const std::string* key) try {
  nlohmann::json pair = nlohmann::json::from_cbor(read_file(file));
  return !key || pair.at(0) == *key ? std::move(pair.at(1)) : nullptr;
} catch (const std::exception&) {
  return nullptr;
}

nlohmann::json Cache::read(const std::string& key) const { return read_record(file_for(key), &key); }

void Cache::write(const std::string& key, const nlohmann::json& record) try {
  constexpr std::size_t kWritesBetweenCounts = 100;
  write_user_file(file_for(key), nlohmann::json::to_cbor(nlohmann::json::array({key, record})));
  if (writes_++ % kWritesBetweenCounts != 0) return;
  std::error_code ignored;
  for (const Path& old : files() | std::views::drop(most_records_)) std::filesystem::remove(old.for_library(), ignored);
} catch (const Error&) {
  return;
}

void Cache::remove(const std::string& key) {
  std::error_code ignored;
  std::filesystem::remove(file_for(key).for_library(), ignored);
}

std::vector<Path> Cache::files() const {
  std::vector<std::pair<std::filesystem::file_time_type, Path>> dated;
  std::error_code failure, ignored;
  for (std::filesystem::directory_iterator item(folder_.for_library(), failure), end; item != end;
       item.increment(failure)) {
    if (item->path().extension() == ".cbor") dated.emplace_back(item->last_write_time(ignored), item->path());
  }
  std::ranges::sort(dated, std::greater());
  return dated | std::views::values | std::ranges::to<std::vector>();
}

}  // namespace fragplay::viewer
