#include "sources/dialects/isf_vertex_code.h"

#include <fmt/format.h>

#include "compiler/interface_variables.h"
#include "sources/dialects/wiring.h"

namespace fragplay::sources {
namespace {

constexpr std::string_view kVertexPrefix = "isf_vertex_";

// Its functions and globals, which the fragment code may have too.
std::set<std::string> own_names(const ShaderText& vertex) {
  compiler::Tokens tokens;
  std::uint32_t directive_line = 0;
  for (const compiler::Token& token : vertex.tokens()) {
    if (token == "#") directive_line = token.line;
    if (token.line != directive_line) tokens.push_back(token);
  }
  compiler::drop_precision(tokens);
  std::set<std::string> names;
  for (const std::size_t at : compiler::file_scope_declarations(tokens)) names.emplace(tokens[at].text);
  for (const compiler::InterfaceVariable& variable : compiler::find_interface_variables(tokens))
    names.erase(std::string(variable.name.text));
  return names;
}

}  // namespace

std::size_t with_vertex_code(const Reading& reading) {
  if (reading.path.empty()) return reading.file;
  const Path path = reading.path.with_extension(".vs");
  if (reading.on_read) reading.on_read(path);
  if (!is_file(path)) return reading.file;
  const std::size_t file = reading.loader.load(path);
  const std::string text = reading.project.files[file].text;
  const ShaderText vertex(text);
  if (vertex.mentions("gl_Position")) {
    throw Error(path, "moves its vertices with gl_Position, and fragplay only covers the whole picture",
                "do the same to the coordinates in the .fs file");
  }
  std::string renaming, restoring;
  for (const std::string& name : own_names(vertex)) {
    renaming += fmt::format("#define {0} {1}{0}\n", name, kVertexPrefix);
    restoring += fmt::format("#undef {}\n", name);
  }
  for (const Directive& directive : directives_of(text)) {
    if (directive.name == "define") restoring += fmt::format("#undef {}\n", trimmed(directive.rest));
  }
  return add_wrapper(
      reading, reading.project.files[reading.file].name,
      fmt::format("{}#include \"vertex\"\n{}#define main isf_fragment_main\n#include \"fragment\"\n#undef main\n"
                  "void main() {{ {}main(); isf_fragment_main(); }}\n",
                  renaming, restoring, kVertexPrefix),
      {{"vertex", file}, {"fragment", reading.file}});
}

bool has_vertex_code(const compiler::Tokens& tokens) {
  return !compiler::find_function(tokens, fmt::format("{}main", kVertexPrefix)).empty();
}

}  // namespace fragplay::sources
