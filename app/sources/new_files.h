#pragma once

#include <vector>

#include "sources/import.h"
#include "sources/text_files.h"

namespace fragplay::sources {

// Files and folders that are all removed again unless keep() is reached. None is written over one that exists.
class NewFiles {
 public:
  NewFiles() = default;
  NewFiles(const NewFiles&) = delete;
  NewFiles& operator=(const NewFiles&) = delete;
  ~NewFiles();

  // Throws Error.
  void write(const Path& folder, const FolderFiles& files);
  void keep() { made_.clear(); }

 private:
  void make_folders(const Path& folder);
  void write_file(const Path& path, const Bytes& bytes);

  std::vector<Path> made_;
};

}  // namespace fragplay::sources
