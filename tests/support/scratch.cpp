#include "support/scratch.h"

#include <cstdlib>
#include <stdexcept>

#include "base/files.h"

namespace fragplay::test {

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "fragplay-test-XXXXXX";
  if (!mkdtemp(pattern.data())) throw std::runtime_error("cannot make " + pattern);
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view content) const {
  std::filesystem::create_directories((folder_ / name).parent_path());
  write_file(path(name), bytes_of(content));
  return path(name);
}

std::string Scratch::read(const std::string& name) const { return std::string(text_of(read_file(path(name)))); }

}  // namespace fragplay::test
