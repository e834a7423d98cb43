// glslang makes SPIR-V only of GLSL ES 3.10 for Vulkan. So the names that those add to a browser's 3.00 are hidden from
// it, and what else they allow is refused here.
#include "compiler/site/browser_check.h"

#include <fmt/format.h>

#include "compiler/code_limits.h"
#include "compiler/declarations.h"
#include "compiler/front_end.h"
#include "compiler/glslang_log.h"
#include "compiler/listing.h"
#include "compiler/rewrite.h"
#include "compiler/site/hoist_globals.h"

namespace fragplay::compiler {
namespace {

bool is_reserved_in_browsers(std::string_view name) {
  return is_reserved_in_glsl_es(name) || name == "double" || name.contains("__") || name.starts_with("webgl_") ||
         name.starts_with("_webgl_");
}

bool came_after_browsers(std::string_view name) {
  static const Names kFunctions{"bitCount",
                                "bitfieldExtract",
                                "bitfieldInsert",
                                "bitfieldReverse",
                                "findLSB",
                                "findMSB",
                                "fma",
                                "frexp",
                                "ldexp",
                                "imulExtended",
                                "umulExtended",
                                "uaddCarry",
                                "usubBorrow",
                                "packSnorm4x8",
                                "packUnorm4x8",
                                "unpackSnorm4x8",
                                "unpackUnorm4x8",
                                "memoryBarrier",
                                "barrier",
                                "dFdxFine",
                                "dFdyFine",
                                "fwidthFine",
                                "dFdxCoarse",
                                "dFdyCoarse",
                                "fwidthCoarse",
                                "gl_HelperInvocation",
                                "sampler",
                                "samplerShadow"};
  const bool is_keyword_here = is_one_of(name, {"main", "layout", "flat", "smooth", "centroid", "length"});
  return kFunctions.contains(name) || name.starts_with("textureGather") || name.starts_with("atomic") ||
         name.starts_with("image") || name.starts_with("interpolateAt") ||
         (!is_keyword_here && unreserved(name) != name);
}

std::string site_header(PassKind kind, const SamplerTypes& channels) {
  std::string text =
      "#version 310 es\n"
      "#extension GL_EXT_shader_non_constant_global_initializers : enable\n"
      "precision highp float; precision highp int; precision highp sampler3D;\n"
      "layout(binding = 0) uniform _fpSite { vec4 iDate; float iSampleRate, iChannelTime[4]; vec3 "
      "iChannelResolution[4];\n";
  text += kind == PassKind::sound
              ? "float iTimeOffset; int iSampleOffset; };\n"
              : "vec3 iResolution; float iTime, iTimeDelta, iFrameRate; int iFrame; vec4 iMouse; };\n";
  for (int number = 0; number < kSiteChannels; ++number) {
    text += fmt::format("layout(binding = 1) uniform {} iChannel{};\n", channels[number], number);
  }
  text +=
      fmt::format("layout(location = 0) out vec4 {};\n", kind == PassKind::image ? "shadertoy_out_color" : "outColor");
  switch (kind) {
    case PassKind::sound: return text + "vec2 mainSound(int, float); void main() { mainSound(0, 0.); }\n";
    case PassKind::cubemap:
      return text +
             "vec4 unViewport; vec3 unCorners[5]; void mainCubemap(out vec4, vec2, vec3, vec3);\n"
             "void main() { mainCubemap(outColor, vec2(0), vec3(0), vec3(0)); }\n";
    case PassKind::image:
      text +=
          "struct { vec3 size; float time; int loaded; } iCh0, iCh1, iCh2, iCh3;\n"
          "void st_assert(bool holds) {} void st_assert(bool holds, int v) {}\n";
      break;
    case PassKind::buffer: break;
  }
  return text + "void mainImage(out vec4, vec2); void main() { vec4 colour; mainImage(colour, vec2(0)); }\n";
}

// Throws SourceFault.
Tokens as_glslang_needs(const Tokens& tokens, Spellings& spellings) {
  Tokens result;
  const auto peek = [&](std::size_t at) { return at < tokens.size() ? tokens[at] : Token{}; };
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    Token token = tokens[at];
    if (!token.is_name()) {
      result.push_back(token);
      continue;
    }
    if (is_reserved_in_browsers(token.text)) {
      throw SourceFault{.line = token.line,
                        .cause = fmt::format("a browser reserves the name '{}'", token.text),
                        .column = token.column};
    }
    if (token == "uniform") {  // Vulkan has no plain ones, and to the compiler they are as any variable.
      if (!peek(at + 1).text.contains("sampler") && peek(at + 2) != "{") continue;
      token.text = "layout(binding = 1) uniform";
    } else if (token.text.starts_with("iCh") && peek(at + 1) == "." && peek(at + 2) == "sampler") {
      token.text = "iChannel0";
      at += 2;
    } else if (came_after_browsers(token.text) || (token == "length" && peek(at + 1) != "(")) {
      token.text = spellings.keep(fmt::format("{}{}", kRenamedPrefix, token.text));
    }
    result.push_back(token);
  }
  return result;
}

// Throws SourceFault. glslang cannot tell, since it leaves some constant calls unfolded.
void check_globals_are_constant(const Tokens& tokens) {
  Tokens statements;
  static_cast<void>(hoist_globals(tokens, statements));
  if (statements.empty()) return;
  const Token& name = statements.front();
  throw SourceFault{
      .line = name.line,
      .cause = fmt::format("the global '{}' has an initialiser that is not constant", original_name(name.text)),
      .column = name.column};
}

// What a browser takes and glslang's GLSL ES does not, on the lines that its log names.
class BrowserMender {
 public:
  BrowserMender(Tokens& tokens, Spellings& spellings, std::string_view header)
      : tokens_(tokens), spellings_(spellings), header_(header) {}

  bool mend(std::string_view log, const Listing& listing) {
    if (log.contains("redefinition") && rename_global(log)) return true;
    bool mended = false;
    for (const char* words : {"non-constant initializer", "const initializers must be constant"}) {
      for (const int line : lines_with_error(log, words)) {
        if (const auto last = listing.token_on(line)) mended |= drop_const(*last);
      }
    }
    return mended;
  }

 private:
  // A global may hide a built-in function.
  bool rename_global(std::string_view log) {
    const std::vector<std::size_t> globals = file_scope_declarations(tokens_);
    for (const std::size_t at : globals) {
      const std::string_view name = tokens_[at].text;
      const auto has_name = [&](std::size_t other) { return tokens_[other] == name; };
      if (tokens_[at + 1] == "(" || !log.contains(fmt::format("'{}' : redefinition", name)) ||
          name.starts_with(kOwnPrefix) || std::ranges::count_if(globals, has_name) > 1 || is_in_header(name)) {
        continue;
      }
      const std::string_view renamed = spellings_.keep(fmt::format("{}{}", kRenamedPrefix, name));
      for (Token& token : std::span(tokens_).subspan(at)) {
        if (token == name) token.text = renamed;
      }
      return true;
    }
    return false;
  }

  [[nodiscard]] bool is_in_header(std::string_view name) const {
    Lexer lexer(header_);
    Token token = lexer.next();
    while (!token.is_end() && token != name) token = lexer.next();
    return !token.is_end();
  }

  // A constant may come from a call that glslang does not fold, or from another such constant.
  bool drop_const(std::size_t at) {
    std::size_t start = at, end = at;
    while (start > 0 && !starts_statement(tokens_[start - 1])) --start;
    while (end < tokens_.size() && tokens_[end] != ";") ++end;
    const auto statement = std::span(tokens_).subspan(start, end - start);
    const auto is_unfolded = [&](const Token& token) { return unfolded_.contains(token.text); };
    if (statement.empty() || statement.front() != "const" || std::ranges::none_of(statement, is_unfolded)) return false;
    statement.front().text = {};
    for (std::size_t index = 1; index + 1 < statement.size(); ++index) {
      if (statement[index].is_name() && is_one_of(statement[index + 1].text, {"=", "["}))
        unfolded_.insert(statement[index].text);
    }
    return true;
  }

  Tokens& tokens_;
  Spellings& spellings_;
  std::string_view header_;
  Names unfolded_{"inverse",
                  "transpose",
                  "determinant",
                  "outerProduct",
                  "matrixCompMult",
                  "sinh",
                  "cosh",
                  "tanh",
                  "asinh",
                  "acosh",
                  "atanh",
                  "floatBitsToInt",
                  "floatBitsToUint",
                  "intBitsToFloat",
                  "uintBitsToFloat",
                  "packHalf2x16",
                  "unpackHalf2x16",
                  "packSnorm2x16",
                  "unpackSnorm2x16",
                  "packUnorm2x16",
                  "unpackUnorm2x16"};
};

}  // namespace

std::optional<SourceFault> browser_refusal(PassKind kind, const SamplerTypes& channels, const std::string& declarations,
                                           PassCode& code) try {
  constexpr int kMostMends = 32;
  check_code_limits(code.tokens);
  drop_precision(code.tokens);
  LiftedTables plain{as_glslang_needs(code.tokens, code.spellings)};
  check_globals_are_constant(plain.tokens);
  const std::string header = site_header(kind, channels) + declarations;
  const Effort effort = effort_for(plain);
  BrowserMender mender(plain.tokens, code.spellings, header);
  for (int mends = 0;; ++mends) {
    const Listing listing(header, plain.tokens, "");
    const GlslangResult result = run_glslang(listing.text(), effort);
    if (!result.module.empty()) return std::nullopt;
    if (mends == kMostMends || !mender.mend(result.log, listing)) return errors_of(result.log, listing, plain.tokens);
  }
} catch (const SourceFault& fault) {
  return fault;
}

}  // namespace fragplay::compiler
