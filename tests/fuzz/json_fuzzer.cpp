// Telling a file's kind and encoding, the reader of Shadertoy's JSON, and writing what it gives as a project folder.

#include "sources/import.h"
#include "sources/playlist.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fragplay;
  try {
    const auto playlist = sources::Playlist::from_bytes({data, data + size}, "input");
    for (const sources::Playlist::Entry& entry : playlist.entries()) {
      (void)sources::project_folder_files(entry.read({.search = {.missing = Missing::blank}}));
    }
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
