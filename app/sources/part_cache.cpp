#include "sources/part_cache.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/limits.h"
#include "yariv/yariv.h"

namespace fragplay::sources {

Demo PackedPart::unpack() const {
  Demo demo;
  demo.scene = scene;
  demo.source = source;
  for (std::size_t input = 0; input < files.size(); ++input) {
    for (const auto& file : files[input]) demo.scene.media[input].files.push_back(*file);
  }
  for (const Bytes& module : modules) demo.modules.push_back(yariv::decode(module));
  return demo;
}

std::shared_ptr<const PackedPart> PartCache::find(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  const auto known = parts_.find(key);
  std::shared_ptr<const PackedPart> part = known == parts_.end() ? nullptr : known->second.lock();
  const auto is_unchanged = [](const auto& input) { return system::status_of(input.first) == input.second; };
  return part && std::ranges::all_of(part->inputs, is_unchanged) ? part : nullptr;
}

std::shared_ptr<const PackedPart> PartCache::add(const std::string& key, Demo demo,
                                                 decltype(PackedPart::inputs) inputs) {
  const auto part = std::make_shared<PackedPart>();
  for (const Spirv& module : demo.modules) {
    part->modules.emplace_back(yariv::encode(module, yariv::Strip::yes)).shrink_to_fit();
  }
  part->scene = std::move(demo.scene);
  part->source = std::move(demo.source);
  part->inputs = std::move(inputs);

  const std::scoped_lock lock(mutex_);
  for (Media& input : part->scene.media) {
    auto& shared = part->files.emplace_back();
    for (Bytes& file : std::exchange(input.files, {})) shared.push_back(share(std::move(file)));
  }
  if (!key.empty()) parts_[key] = part;
  return part;
}

std::shared_ptr<const Bytes> PartCache::share(Bytes file) {
  std::erase_if(files_, [](const auto& entry) { return entry.second.expired(); });
  std::size_t total = file.size();
  for (const auto& [size, held] : files_) {
    std::shared_ptr<const Bytes> same = size == file.size() ? held.lock() : nullptr;
    if (same && *same == file) return same;
    total += size;
  }
  if (total > limits::kFileBytes) {
    throw Error(
        "",
        fmt::format("takes the media files of the show past the limit of {} MiB", limits::kFileBytes / limits::kMiB),
        "use smaller or shorter files");
  }
  auto shared = std::make_shared<const Bytes>(std::move(file));
  files_.emplace(shared->size(), shared);
  return shared;
}

}  // namespace fragplay::sources
