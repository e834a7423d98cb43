#include "compiler/front_end.h"

#include <fmt/format.h>

#include <utility>

#include "compiler/code_limits.h"
#include "compiler/glslang.h"
#include "compiler/glslang_log.h"
#include "compiler/lift_tables.h"
#include "compiler/mender.h"
#include "compiler/source_lines.h"
#include "compiler/type_sizes.h"
#include "spirv/interface_check.h"
#include "spirv/passes/clamp_indices.h"
#include "spirv/passes/fill_placeholders.h"
#include "spirv/passes/promote_tables.h"
#include "spirv/passes/read_late.h"
#include "spirv/passes/select_by_index.h"
#include "spirv/passes/zero_results.h"

namespace fragplay::compiler {
namespace {

// glslang sets up the built-in functions of each version once in a process. For GLSL 4.60 that takes three times as
// long as for 4.00, which with these extensions has all that a browser does.
constexpr std::string_view kUsualLanguage =
    "#version 400\n"
    "#extension GL_ARB_arrays_of_arrays : enable\n"
    "#extension GL_ARB_enhanced_layouts : enable\n"
    "#extension GL_ARB_shading_language_420pack : enable\n"
    "#extension GL_ARB_shading_language_packing : enable\n";
constexpr std::string_view kWholeLanguage = "#version 460\n";

LinedPass compile_mending(const Shader& shader, LiftedTables& code, PassCode& pass, Lines lines) {
  constexpr int kMostMends = 8;
  std::string prologue;
  for (const std::string_view extension : pass.extensions)
    prologue += fmt::format("#extension {} : enable\n", extension);
  prologue += code.declarations + shader.prologue;
  const Effort effort = effort_for(code);
  Mender mender(code.tokens, pass.spellings);
  std::string_view language = kUsualLanguage;
  for (int mends = 0;;) {
    const Listing listing(std::string(language) + prologue, code.tokens, shader.main);
    GlslangResult result = run_glslang(listing.text(), effort, lines);
    if (!result.module.empty()) {
      return lines == Lines::kept ? with_source_lines(result.module, listing, code.tokens, pass.lines)
                                  : LinedPass{std::move(result.module)};
    }
    if (mends < kMostMends && mender.mend(result.log, listing)) {
      ++mends;
    } else if (language != kWholeLanguage) {
      language = kWholeLanguage;
    } else {
      throw errors_of(result.log, listing, code.tokens);
    }
  }
}

}  // namespace

// Nearly every real shader is within these bounds, inside which glslang takes a second or two at the very most.
Effort effort_for(const LiftedTables& code) {
  constexpr double kLeastWeightOfAToken = 50;
  constexpr double kMostWeight = 2e6;
  constexpr double kMostCallGraphSteps = 3e8;
  double weight = std::max(largest_type(code.tokens), kLeastWeightOfAToken);  // Any token may stand for such a value.
  for (const spirv::Words& table : code.scalars) weight = std::max(weight, static_cast<double>(table.size()));
  const bool has_few_calls = call_graph_steps(code.tokens) <= kMostCallGraphSteps;
  return has_few_calls && weight * static_cast<double>(code.tokens.size()) <= kMostWeight ? Effort::bounded
                                                                                          : Effort::unknown;
}

LinedPass compile_shader(const Shader& shader, PassCode& code, Lines lines) {
  LiftedTables lifted = lift_tables(code.tokens, code.spellings);
  LinedPass compiled;
  try {
    compiled = compile_mending(shader, lifted, code, lines);
  } catch (const SourceFault&) {
    if (lifted.scalars.empty()) throw;
    lifted = {code.tokens};
    compiled = compile_mending(shader, lifted, code, lines);
  }
  Spirv& module = compiled.module;
  spirv::check_instructions(module);  // The passes count on 32-bit numbers.
  module = spirv::fill_placeholders(module, lifted.scalars);
  for (const auto pass :
       {spirv::select_by_index, spirv::zero_results, spirv::promote_tables, spirv::read_late, spirv::clamp_indices}) {
    module = pass(module);
  }
  return compiled;
}

}  // namespace fragplay::compiler
