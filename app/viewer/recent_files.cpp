#include "viewer/recent_files.h"

#include <fstream>

#include "base/error.h"
#include "sources/text_files.h"
#include "viewer/user_files.h"

namespace fragplay::viewer {
namespace {

constexpr std::size_t kRecentFiles = 12;

Path recent_list_path() { return user_file(system::UserFolder::state, "recent.txt"); }

bool can_be_reopened(const std::string& path) { return sources::is_file(path) || sources::is_folder(path); }

}  // namespace

std::vector<std::string> recent_files() {
  std::vector<std::string> paths;
  std::ifstream list(recent_list_path().for_library());
  for (std::string line; paths.size() < kRecentFiles && std::getline(list, line);) {
    if (can_be_reopened(line)) paths.push_back(line);
  }
  return paths;
}

void remember_file(const std::string& path) {
  const std::string whole = system::follow_links(path);
  if (!can_be_reopened(whole) || whole.contains('\n')) return;
  std::string lines = whole + '\n';
  for (const std::string& other : recent_files()) {
    if (other != whole) lines += other + '\n';
  }
  try {
    write_user_file(recent_list_path(), bytes_of(lines));
  } catch (const Error&) {
    return;  // A home that cannot be written must not stop a demo.
  }
}

}  // namespace fragplay::viewer
