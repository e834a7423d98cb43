#include "support/scratch.h"

#include <fmt/format.h>

#include <random>

#include "base/files.h"

namespace fragplay::test {

Scratch::Scratch() {
  // The name is not ASCII, so that every test tries such paths.
  std::random_device random;
  do {
    folder_ = Path(std::filesystem::temp_directory_path()) / fmt::format("fragplay-test-é世🌊-{:08x}", random());
  } while (!std::filesystem::create_directory(entry()));
  std::filesystem::permissions(entry(), std::filesystem::perms::owner_all);
}

// NOLINTNEXTLINE(bugprone-exception-escape): the path has been converted before.
Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(entry(), ignored);
}

std::string Scratch::write(const std::string& name, std::string_view content) const {
  std::filesystem::create_directories(entry(name).parent_path());
  write_file(path(name), bytes_of(content));
  return path(name);
}

std::string Scratch::read(const std::string& name) const { return std::string(text_of(read_file(path(name)))); }

}  // namespace fragplay::test
