#include "viewer/indexer.h"

#include <chrono>
#include <unordered_map>
#include <utility>

#include "sources/text_files.h"
#include "viewer/recent_files.h"
#include "viewer/user_files.h"

namespace fragplay::viewer {
namespace {

using sources::Listing;

// One demo of an index, which is a list of these.
struct IndexRow {
  std::string path;
  std::size_t demo = 0;
  std::string version;
  Listing listing;
  bool operator==(const IndexRow&) const = default;
};

Cache index_cache() {
  constexpr std::size_t kMostIndexes = 100;
  return {"index", kMostIndexes};
}

void to_json(nlohmann::json& json, const IndexRow& row) {
  const auto& [title, author, id, tags, likes, date] = row.listing;
  json = {row.path, row.demo, row.version, title, author, id, tags, likes, date};
}

void from_json(const nlohmann::json& json, IndexRow& row) {
  row = {json.at(0), json.at(1), json.at(2), {json.at(3), json.at(4), json.at(5), json.at(6), json.at(7), json.at(8)}};
}

std::vector<IndexRow> rows_in(const nlohmann::json& record) try {
  return record;
} catch (const nlohmann::json::exception&) {
  return {};
}

std::int64_t date_of_file(const std::string& path) {
  using namespace std::chrono;
  std::error_code failure;
  const auto written = std::filesystem::last_write_time(Path(path).for_library(), failure);
  return failure ? 0 : floor<seconds>(file_clock::to_sys(written)).time_since_epoch().count();
}

Listing describe(const Source& source) {
  Listing listing{source.title};
  try {
    const auto playlist = source.playlist ? source.playlist : open_playlist(source);
    if (source.demo || playlist->size() == 1) listing = playlist->entries().at(source.index).describe();
  } catch (const std::exception&) {
    listing = {source.title};  // It can still be found by its name, and opened to see what is wrong.
  }
  if (listing.date == 0) listing.date = date_of_file(source.path);
  return listing;
}

std::optional<Source> source_with_id(const std::string& path, std::size_t demo, const std::string& id) {
  Source source = source_at(path);
  source.demo = source.index = demo;
  return describe(source).id == id ? std::optional(source) : std::nullopt;
}

std::optional<Source> find_by_id(const std::string& id) {
  // The usual name needs no index, which may not be whole yet.
  for (const std::string& recent : recent_files()) {
    if (auto source = source_with_id(Path(recent) / (id + ".json"), 0, id)) return source;
  }
  for (const Path& file : index_cache().files()) {
    for (const IndexRow& row : rows_in(Cache::read_record(file))) {
      if (row.listing.id != id) continue;
      if (auto source = source_with_id(row.path, row.demo, id)) return source;
    }
  }
  return std::nullopt;
}

}  // namespace

Indexer::Indexer(Sources sources, const std::string& origin)
    : thread_([this, all = std::move(sources), origin](const std::stop_token& stop) { run(stop, all, origin); }) {}

std::vector<Listing> Indexer::take() {
  const std::lock_guard lock(mutex_);
  return std::exchange(ready_, {});
}

void Indexer::run(const std::stop_token& stop, const Sources& sources, const std::string& origin) {
  Cache cache = index_cache();
  const std::string key = origin.empty() ? "" : whole_path(origin).string();
  const std::vector<IndexRow> cached = rows_in(origin.empty() ? nlohmann::json() : cache.read(key));
  std::unordered_map<std::string_view, const IndexRow*> by_path;
  for (const IndexRow& row : cached) by_path[row.path] = &row;

  std::vector<IndexRow> rows;
  for (const auto& source : sources) {
    if (stop.stop_requested()) break;
    IndexRow& row = rows.emplace_back(whole_path(source->path), source->demo.value_or(0), version_of(source->path));
    // A project folder has no version, and a playlist's demos are in memory anyway.
    const auto old = by_path.find(row.path);
    const bool is_known =
        old != by_path.end() && !row.version.empty() && old->second->version == row.version && source->version.empty();
    row.listing = is_known ? old->second->listing : describe(*source);
    const std::lock_guard lock(mutex_);
    ready_.push_back(row.listing);
  }
  const bool loses_rows = stop.stop_requested() && rows.size() < cached.size();
  if (!origin.empty() && rows != cached && !loses_rows) cache.write(key, rows);
}

std::optional<Source> source_for_address(const std::string& text) {
  const std::optional<std::string> id = sources::id_in_address(text);
  if (!id) return std::nullopt;
  return find_by_id(*id).value_or(Source{.title = std::string(sources::trimmed(text)), .text = text});
}

}  // namespace fragplay::viewer
