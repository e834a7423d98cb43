#include <fmt/format.h>

#include <cstdlib>
#include <shaderc/shaderc.hpp>

#include "compiler/front_ends.h"
#include "compiler/tree_editor.h"

namespace fragplay::compiler {
namespace {

// The function on the next line of glslang's log, where it has its parameters: "update(vf3;".
std::string function_name(std::string_view log) {
  log = log.substr(0, log.find('(', log.find('\n')));
  return std::string(log.substr(log.rfind(' ') + 1));
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
}

// "vec3" for glslang's " temp highp 3-component vector of float", and the shader's own names for those that we gave it.
std::string in_plain_words(std::string message) {
  for (const char* noise : {" temp ", " global ", " const ", " uniform ", " in ", " out ", " inout "}) {
    replace_all(message, fmt::format("'{}", noise) + "highp ", "'");
  }
  for (const char* noise : {"' temp ", "' global ", "' const "}) replace_all(message, noise, "'");
  for (int size = 2; size <= 4; ++size) {
    for (const auto& [scalar, vector] :
         {std::pair{"float", "vec"}, {"int", "ivec"}, {"uint", "uvec"}, {"bool", "bvec"}}) {
      replace_all(message, fmt::format("{}-component vector of {}", size, scalar), fmt::format("{}{}", vector, size));
    }
    replace_all(message, fmt::format("{0}X{0} matrix of float", size), fmt::format("mat{}", size));
  }
  replace_all(message, "'' : ", "");
  replace_all(message, "' : ", "': ");
  replace_all(message, "  ", " ");
  replace_all(message, kRenamedPrefix, "");
  replace_all(message, "memory exhausted", "the code nests past the parser's limit of 10000 levels");
  return message.erase(0, message.find_first_not_of(' '));
}

// The first line of the listing that has this name.
int line_naming(const std::string& listing, std::string_view name) {
  Lexer lexer(listing);
  Token token = lexer.next();
  while (!token.is_end() && token != name) token = lexer.next();
  return token.is_end() ? 0 : static_cast<int>(token.line);
}

// Only the first error counts, since most others follow from it. It reads ":12: error: 'x' : undeclared identifier".
ListingFault first_error(std::string_view log, const std::string& listing) {
  for (const auto& [lead, cause] :
       {std::pair{"Recursion detected:", "'{}' calls itself, directly or not, and GLSL has no recursion"},
        std::pair{"No function definition (body) found:", "'{}' is called, but has no body"}}) {
    const std::size_t at = log.find(lead);
    if (at == std::string_view::npos) continue;
    const std::string name = function_name(log.substr(at));
    return {line_naming(listing, name), in_plain_words(fmt::format(fmt::runtime(cause), name))};
  }
  const std::string line(log.substr(0, log.find('\n')));
  constexpr std::string_view kLead = "error: ";
  const std::size_t lead = line.find(kLead);
  const std::string cause = in_plain_words(lead == std::string::npos ? line : line.substr(lead + kLead.size()));
  return {static_cast<int>(std::strtol(line.c_str() + line.find(':') + 1, nullptr, 10)), cause};
}

}  // namespace

Spirv compile_full(const Shader& shader, const std::set<std::string_view>& extensions) {
  std::string text = fmt::format("#version {}\n", kGlslVersion);
  for (const std::string_view extension : extensions) text += fmt::format("#extension {} : enable\n", extension);
  text += "#line 1\n" + shader.listing.text;

  static const auto* const kCompiler = new shaderc::Compiler;  // Never destroyed: other threads may outlive main().
  shaderc::CompileOptions options;
  options.SetSuppressWarnings();
  TreeEditor editor;
  const auto result = kCompiler->CompileGlslToSpv(text, shaderc_fragment_shader, "pass", options);
  editor.throw_held_fault();
  if (result.GetCompilationStatus() != shaderc_compilation_status_success) {
    throw first_error(result.GetErrorMessage(), shader.listing.text);
  }
  return fill_constant_tables({result.begin(), result.end()}, editor.tables());
}

}  // namespace fragplay::compiler
