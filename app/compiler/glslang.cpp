#include "compiler/glslang.h"

#include <fmt/format.h>

#include <mutex>
#include <shaderc/shaderc.hpp>
#include <shared_mutex>

#include "base/bytes.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/system/confined.h"
#include "compiler/line_map.h"
#include "spirv/instruction.h"

namespace fragplay::compiler {
namespace {

// A copy of the process would never get a lock that a thread held in glslang at that moment, so a copy is made only
// while none is in there.
std::shared_mutex in_glslang;
std::mutex turnstile;  // so that a stream of others cannot keep that moment from coming

GlslangResult call_shaderc(const std::string& text, Lines lines) {
  static const auto* const kCompiler = new shaderc::Compiler;  // Never destroyed: other threads may outlive main().
  shaderc::CompileOptions options;
  options.SetSuppressWarnings();
  if (lines == Lines::kept) options.SetGenerateDebugInfo();
  const auto result = kCompiler->CompileGlslToSpv(text, shaderc_fragment_shader, "pass", options);
  if (result.GetCompilationStatus() != shaderc_compilation_status_success) return {.log = result.GetErrorMessage()};
  return {.module = {result.begin(), result.end()}};
}

GlslangResult compile_here(const std::string& text, Lines lines) {
  std::unique_lock passing(turnstile);
  const std::shared_lock inside(in_glslang);
  passing.unlock();
  return call_shaderc(text, lines);
}

[[noreturn]] void refuse_code(const std::string& cause) { throw Error("", cause, kRemedyForSize); }

template <Lines kLines>
std::string module_or_log(std::string_view text) {
  const GlslangResult result = call_shaderc(std::string(text), kLines);
  return result.module.empty() ? result.log : std::string(text_of(bytes_of(result.module)));
}

const ConfinedWork kCompiling(module_or_log<Lines::dropped>);
const ConfinedWork kCompilingWithLines(module_or_log<Lines::kept>);

GlslangResult compile_confined(const std::string& text, Lines lines) {
  // Else each copy would set up the built-in functions anew.
  compile_here(text.substr(0, text.find('\n')) + "\nvoid main() {}", Lines::dropped);

  std::unique_lock passing(turnstile);
  std::unique_lock alone(in_glslang);
  passing.unlock();
  const ConfinedLimits caps{limits::kCompilerSeconds, limits::kCompilerBytes, limits::kModuleBytes + 1};
  const ConfinedWork& work = lines == Lines::kept ? kCompilingWithLines : kCompiling;
  const auto [end, output] = work.run(text, caps, [&] { alone.unlock(); });
  switch (end) {
    case ConfinedOutcome::End::finished: break;
    case ConfinedOutcome::End::out_of_time:
      refuse_code(fmt::format("the code takes the compiler past its limit of {} s", caps.cpu_seconds));
    case ConfinedOutcome::End::out_of_memory:
      refuse_code(fmt::format("the code takes the compiler past its limit of {} MiB", caps.bytes / limits::kMiB));
    case ConfinedOutcome::End::crashed: refuse_code("the code is more than the compiler can read");
  }
  if (!output.starts_with(text_of(bytes_of(std::array{spv::MagicNumber})))) return {.log = output};
  if (output.size() > limits::kModuleBytes) {
    refuse_code(fmt::format("the module is past the limit of {} MiB", limits::kModuleBytes / limits::kMiB));
  }
  return {.module = words_of(bytes_of(output))};
}

}  // namespace

GlslangResult run_glslang(const std::string& text, Effort effort, Lines lines) {
  return effort == Effort::bounded ? compile_here(text, lines) : compile_confined(text, lines);
}

}  // namespace fragplay::compiler
