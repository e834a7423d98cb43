// Directives, the preprocessor, the rewrites and the passes over SPIR-V. Whatever compiles must be valid SPIR-V.

#include "sources/import.h"
#include "sources/readers.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fragplay;
  Demo demo;
  try {
    const Project project = sources::read_glsl(sources::decode_text({data, size}, "input"), "input", {}, {});
    (void)sources::project_folder_files(project);
    demo = compiler::compile(project);
  } catch (const Error&) {
    return 0;
  }
  compiler::validate(demo, compiler::Maker::this_compiler);
  return 0;
}
