#include "sources/boundary.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/system/files.h"
#include "sources/project_builder.h"

namespace fragplay::sources {

Boundary::Boundary(const std::string& source, const LoadOptions& options)
    : source_(source), allowed_(options.search.media_folders) {
  allowed_.push_back(source);
  if (!is_folder(source)) allowed_.push_back(folder_of(source));
  allowed_.insert(allowed_.end(), {options.search.audio_file, options.search.video_file});
  for (const Setting& setting : options.settings) {
    const std::vector<std::string> files = media_for_file(setting.value).paths;
    allowed_.insert(allowed_.end(), files.begin(), files.end());
  }
  std::erase(allowed_, "");
}

void Boundary::check(const std::string& path) const {
  if (!is_file(path)) return;
  const auto holds_it = [&](const std::string& allowed) { return lies_within(path, allowed); };
  if (std::ranges::any_of(allowed_, holds_it)) return;
  // The links in the cache are the user's own.
  const std::string cache = media::cache_folder();
  if (!cache.empty() && lies_within(folder_of(path), cache)) return;

  const Path whole = system::follow_links(path);
  throw Error(source_, fmt::format("names {}, which is outside its own folder", whole.string()),
              fmt::format("if you mean to pass that file on, allow it with --media {}", whole.parent_path().string()));
}

}  // namespace fragplay::sources
