#include "base/input_files.h"

#include "base/error.h"
#include "base/files.h"

namespace fragplay {

void InputFiles::add(const std::string& path) {
  if (const auto status = plain_file_status(path)) files_.emplace_back(status->id, path);
}

void InputFiles::refuse_as_output(const std::string& output) const {
  const auto status = plain_file_status(output);
  if (!status) return;
  for (const auto& [id, path] : files_) {
    if (id != status->id) continue;
    throw Error(output, "would be written over, but this command reads it" + (path == output ? "" : ", as " + path),
                "give the output another name");
  }
}

}  // namespace fragplay
