#include "base/input_files.h"

#include "base/error.h"

namespace fragplay {

void InputFiles::add(const std::string& path) {
  if (const auto id = file_system::id_of(path)) files_.emplace_back(*id, path);
}

void InputFiles::refuse_as_output(const std::string& output) const {
  const auto output_id = file_system::id_of(output);
  for (const auto& [id, path] : files_) {
    if (id != output_id) continue;
    throw Error(output, "would be written over, but this command reads it" + (path == output ? "" : ", as " + path),
                "give the output another name");
  }
}

}  // namespace fragplay
