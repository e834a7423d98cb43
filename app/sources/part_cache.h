#pragma once

#include <map>
#include <mutex>

#include "base/system/files.h"
#include "demo/demo.h"

namespace fragplay::sources {

// A compiled part of a show, held about as compactly as a bundle would.
struct PackedPart {
  Scene scene;  // whose media have no files
  std::vector<std::vector<std::shared_ptr<const Bytes>>> files;
  std::vector<Bytes> modules;  // as yariv
  std::shared_ptr<const Project> source;
  // What it was made from, as each was just before it was read.
  std::map<std::string, std::optional<system::FileStatus>> inputs;

  [[nodiscard]] Demo unpack() const;
};

// Packs the parts of a show, with one copy of each media file, and finds them again for as long as a show holds them.
// Any thread may use it.
class PartCache {
 public:
  // Null unless there is such a part, and none of its inputs has changed.
  [[nodiscard]] std::shared_ptr<const PackedPart> find(const std::string& key);
  // With an empty key, it is never found. Throws an Error that names no file if the media are past their limit.
  [[nodiscard]] std::shared_ptr<const PackedPart> add(const std::string& key, Demo demo,
                                                      decltype(PackedPart::inputs) inputs);

 private:
  [[nodiscard]] std::shared_ptr<const Bytes> share(Bytes file);

  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<const PackedPart>> parts_;
  std::multimap<std::size_t, std::weak_ptr<const Bytes>> files_;  // by size
};

}  // namespace fragplay::sources
