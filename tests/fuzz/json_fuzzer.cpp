// The reader of Shadertoy's JSON, and writing what it gives as a project folder.

#include "sources/import.h"
#include "sources/readers.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fragplay;
  try {
    for (const auto& shader : sources::read_shadertoy_json(sources::decode_text({data, size}, "input"), "input")) {
      (void)sources::project_folder_files(shader.read());
    }
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
