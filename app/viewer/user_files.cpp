#include "viewer/user_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <ranges>

#include "base/error.h"

namespace fragplay::viewer {
namespace {

using Checksum = std::array<std::uint8_t, sizeof(std::size_t)>;

Checksum checksum_of(ByteView bytes) { return std::bit_cast<Checksum>(std::hash<std::string_view>()(text_of(bytes))); }

}  // namespace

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

// A file is the CBOR of a pair, the key and the record, and then its checksum. That keeps a damaged file from the
// parser, which has no limit on depth.
nlohmann::json Cache::read_record(const Path& file, const std::string* key) try {
  const Bytes bytes = read_file(file);
  if (bytes.size() < sizeof(Checksum)) return nullptr;
  const ByteView body = ByteView(bytes).first(bytes.size() - sizeof(Checksum));
  if (!std::ranges::equal(checksum_of(body), ByteView(bytes).subspan(body.size()))) return nullptr;
  nlohmann::json pair = nlohmann::json::from_cbor(body.begin(), body.end());
  return !key || pair.at(0) == *key ? std::move(pair.at(1)) : nullptr;
} catch (const std::exception&) {
  return nullptr;
}

nlohmann::json Cache::read(const std::string& key) const { return read_record(file_for(key), &key); }

void Cache::write(const std::string& key, const nlohmann::json& record) try {
  constexpr std::size_t kWritesBetweenCounts = 100;
  Bytes bytes = nlohmann::json::to_cbor(nlohmann::json::array({key, record}));
  bytes.append_range(checksum_of(bytes));
  write_user_file(file_for(key), bytes);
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
