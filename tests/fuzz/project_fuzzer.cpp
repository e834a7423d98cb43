// The reader of fragplay.toml, and writing what it gives as a project folder again.

#include "sources/import.h"
#include "sources/readers.h"
#include "support/scratch.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fragplay;
  static const test::Scratch kFolder;
  static const std::string kCode = kFolder.write("a.glsl", "");
  const std::string_view text = text_of({data, size});
  if (text.find_first_of("/\\") != std::string_view::npos) return -1;  // Paths stay within the folder.
  try {
    const auto project = sources::read_project_folder(kFolder.write(sources::kProjectFile, text), {});
    (void)sources::project_folder_files(project.content);
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
