#include <glslang/MachineIndependent/Initialize.h>
#include <glslang/MachineIndependent/ParseHelper.h>
#include <glslang/MachineIndependent/Scan.h>
#include <glslang/MachineIndependent/ScanContext.h>
#include <glslang/MachineIndependent/preprocessor/PpContext.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include "compiler/front_ends.h"
#include "compiler/tree_editor.h"

namespace fragplay::compiler {
namespace {

// All that glslang allocates on this thread goes with this object.
class ThreadMemory {
 public:
  ThreadMemory() { glslang::SetThreadPoolAllocator(&pool_); }
  ThreadMemory(const ThreadMemory&) = delete;
  ThreadMemory& operator=(const ThreadMemory&) = delete;
  ~ThreadMemory() { glslang::SetThreadPoolAllocator(nullptr); }

 private:
  glslang::TPoolAllocator pool_{32 * 1024};
};

glslang::SpvVersion vulkan_1_0() {
  glslang::SpvVersion version;
  version.spv = glslang::EShTargetSpv_1_0;
  version.vulkan = glslang::EShTargetVulkan_1_0;
  version.vulkanGlsl = 100;
  return version;
}

// One tree, parsed into a new level of `symbols`.
struct Parse {
  explicit Parse(glslang::TSymbolTable& symbol_table) : symbols(symbol_table) {
    tree.setSource(glslang::EShSourceGlsl);
    tree.setSpv(vulkan_1_0());
    tree.setOriginUpperLeft();
    tree.setEntryPointName("main");
  }

  bool run(const std::string& text, bool built_ins) {
    const auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgSuppressWarnings);
    glslang::TParseContext parser(symbols, tree, built_ins, kGlslVersion, ECoreProfile, vulkan_1_0(), EShLangFragment,
                                  log, false, rules);
    glslang::TShader::ForbidIncluder no_includes;
    glslang::TPpContext preprocessor(parser, "", no_includes);
    glslang::TScanContext scanner(parser);
    parser.setScanContext(&scanner);
    parser.setPpContext(&preprocessor);
    if (!built_ins) parser.setLimits(*GetDefaultResources());
    symbols.push();

    const char* characters = text.c_str();
    std::size_t length = text.size();
    glslang::TInputScanner input(1, &characters, &length);
    return parser.parseShaderStrings(preprocessor, input);
  }

  glslang::TSymbolTable& symbols;
  glslang::TIntermediate tree{EShLangFragment, kGlslVersion, ECoreProfile};
  TInfoSink log;
};

}  // namespace

std::optional<Spirv> compile_lean(const Shader& shader) {
  [[maybe_unused]] static const bool kStarted = glslang::InitializeProcess();
  const ThreadMemory memory;
  glslang::TSymbolTable symbols;
  if (!Parse(symbols).run(built_in_prototypes(shader.names) + "in vec4 gl_FragCoord;\n", true)) return std::nullopt;
  glslang::TBuiltIns().identifyBuiltIns(kGlslVersion, ECoreProfile, vulkan_1_0(), EShLangFragment, symbols);
  symbols.push();  // glslang counts on three levels of built-ins.
  symbols.push();

  TreeEditor editor;
  Parse parse(symbols);
  const bool parsed =
      parse.run(shader.listing.text, false) && parse.tree.postProcess(parse.tree.getTreeRoot(), EShLangFragment);
  editor.throw_held_fault();
  if (!parsed) return std::nullopt;
  parse.tree.finalCheck(parse.log, false);
  if (parse.tree.getNumErrors() > 0) return std::nullopt;

  Spirv module;
  glslang::GlslangToSpv(parse.tree, module);
  return fill_constant_tables(std::move(module), editor.tables());
}

}  // namespace fragplay::compiler
