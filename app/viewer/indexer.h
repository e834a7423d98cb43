#pragma once

#include <mutex>
#include <thread>

#include "viewer/source.h"

namespace fragplay::viewer {

// Reads the listings of a grid's demos on a thread of its own. Those of a folder or a playlist are cached.
class Indexer {
 public:
  using Sources = std::vector<std::shared_ptr<const Source>>;

  // `origin` is the folder or file that they all came from; it may be empty.
  Indexer(Sources sources, const std::string& origin);

  // Those that are ready since the last call, in the order of the sources.
  [[nodiscard]] std::vector<sources::Listing> take();

 private:
  void run(const std::stop_token& stop, const Sources& sources, const std::string& origin);

  std::mutex mutex_;
  std::vector<sources::Listing> ready_;
  std::jthread thread_;
};

// Empty unless the text is a shader's address on Shadertoy. It is that shader, if a folder or playlist that the user
// has opened still holds it; opening any other says how to save it.
[[nodiscard]] std::optional<Source> source_for_address(const std::string& text);

}  // namespace fragplay::viewer
