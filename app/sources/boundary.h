#pragma once

#include <string>
#include <vector>

#include "sources/playlist.h"

namespace fragplay::sources {

// Where the files that go into a bundle or an import may come from, so that a stranger's project cannot have the user
// pass on a private file: the source's own folder, the stock cache, and what the options name.
class Boundary {
 public:
  Boundary(const std::string& source, const LoadOptions& options);

  // Throws an Error that gives the whole path, if `path` leads to a file beyond those.
  void check(const std::string& path) const;

 private:
  std::string source_;
  std::vector<std::string> allowed_;  // files and folders
};

}  // namespace fragplay::sources
