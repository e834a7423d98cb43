#include "viewer/screenshot.h"

#include <cctype>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "base/error.h"
#include "base/files.h"
#include "base/path.h"
#include "export/image_sinks.h"

namespace fragplay::viewer {
namespace {

// The title's ASCII letters and digits, with dashes between the words: safe in any file system and any shell.
std::string file_stem(const std::string& title) {
  constexpr std::size_t kLongest = 60;
  std::string stem;
  for (const char c : title.substr(0, kLongest)) {
    if (std::isalnum(static_cast<unsigned char>(c))) {
      stem += c;
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  if (stem.empty()) return "screenshot-";
  return stem.back() == '-' ? stem : stem + '-';
}

// Creates the file, so that no other program can take the name between looking and writing.
std::string claim_name(const std::string& stem) {
  for (int number = 1;; ++number) {
    std::error_code ignored;
    std::string path = Path(std::filesystem::current_path(ignored)) / (stem + std::to_string(number) + ".png");
    if (const FileHandle file(system::create_new(path)); file) return path;
    if (errno != EEXIST) {
      throw Error(path, std::string("cannot be written: ") + std::strerror(errno),
                  "start fragplay in a folder that you may write to");
    }
  }
}

}  // namespace

std::string save_screenshot(const window::Picture& picture, const Credits& credits) {
  std::string path = claim_name(file_stem(credits.title));
  try {
    const TextureLayout layout{.size = picture.size};
    write_file(path, encode_png({.layout = layout, .rows = {bytes_of(picture.pixels).data(), row_bytes(layout)}}));
  } catch (...) {
    std::remove(path.c_str());
    throw;
  }
  return path;
}

}  // namespace fragplay::viewer
