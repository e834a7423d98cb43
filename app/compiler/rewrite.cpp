#include "compiler/rewrite.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <unordered_map>

#include "compiler/interface_variables.h"

namespace fragplay::compiler {
namespace {

bool skip_prefix(std::string_view& word, std::initializer_list<std::string_view> prefixes) {
  const auto* found = std::ranges::find_if(prefixes, [&](std::string_view prefix) { return word.starts_with(prefix); });
  if (found != prefixes.end()) word.remove_prefix(found->size());
  return found != prefixes.end();
}

// image2D, f16vec3, utexture1DArray, int8_t and their kin. Taking in too much does no harm.
bool is_later_type(std::string_view word) {
  if (word.ends_with("_t")) return skip_prefix(word, {"int", "uint", "float"});
  const bool sized = skip_prefix(word, {"i8", "u8", "i16", "u16", "f16", "i32", "u32", "f32", "i64", "u64", "f64"});
  if (sized) return skip_prefix(word, {"vec", "mat", "sampler", "image", "texture", "subpass"});
  if (skip_prefix(word, {"hvec", "fvec", "subpassInput", "isubpassInput", "usubpassInput"})) return true;
  if (skip_prefix(word, {"image", "iimage", "uimage", "texture", "itexture", "utexture"})) {
    return skip_prefix(word, {"1D", "2D", "3D", "Cube", "Buffer"});
  }
  return skip_prefix(word, {"sampler", "isampler", "usampler"}) &&
         !is_one_of(word, {"2D", "3D", "Cube", "2DArray", "2DShadow", "2DArrayShadow", "CubeShadow"});
}

bool is_reserved(std::string_view word) {
  static const Names kWords{"VULKAN", "buffer",     "centroid", "demote",  "flat",   "layout", "length",
                            "main",   "nonprivate", "packed",   "precise", "shared", "smooth", "terminateInvocation"};
  return kWords.contains(word) || is_reserved_in_glsl_es(word) || is_later_type(word) || word.starts_with(kOwnPrefix) ||
         word.starts_with("GL_") || word.starts_with("spirv_") || word.ends_with("coherent") || word.ends_with("NV") ||
         word.ends_with("EXT");
}

// texture2D, textureCubeLodEXT, texture2DProj and so on. Empty for any other name.
std::string_view modern_texture_function(std::string_view name) {
  if (!skip_prefix(name, {"texture2D", "texture3D", "textureCube"})) return {};
  if (name.ends_with("EXT") || name.ends_with("ARB")) name.remove_suffix(3);
  for (const std::string_view modern :
       {"texture", "textureLod", "textureGrad", "textureProj", "textureProjLod", "textureProjGrad"}) {
    if (modern.substr(std::string_view("texture").size()) == name) return modern;
  }
  return {};
}

}  // namespace

bool is_reserved_in_glsl_es(std::string_view word) {
  static const Names kWords{
      "active", "asm",        "atomic_uint", "attribute", "cast",     "class",         "coherent", "common",
      "enum",   "extern",     "external",    "filter",    "fixed",    "goto",          "half",     "inline",
      "input",  "interface",  "long",        "namespace", "noinline", "noperspective", "output",   "partition",
      "patch",  "public",     "readonly",    "resource",  "restrict", "sample",        "short",    "sizeof",
      "static", "subroutine", "superp",      "template",  "this",     "typedef",       "union",    "unsigned",
      "using",  "varying",    "volatile",    "writeonly"};
  return kWords.contains(word);
}

std::string replacement_of(std::string_view built_in) { return fmt::format("{}{}", kOwnPrefix, built_in.substr(3)); }

std::string unreserved(std::string_view name) {
  return fmt::format("{}{}", is_reserved(name) ? kRenamedPrefix : "", name);
}

void drop_precision(Tokens& tokens) {
  bool in_statement = false;
  std::erase_if(tokens, [&](const Token& token) {
    const bool dropped = in_statement || token == "precision";
    in_statement = dropped && token != ";";
    return dropped || token == "highp" || token == "mediump" || token == "lowp";
  });
}

void mend_sound_calls(Tokens& tokens) {
  constexpr std::array<std::string_view, 6> kMangled{"mainSound", "(", "in", "int", "samp", ","};
  bool mended = false;
  for (std::size_t i = 1; i + kMangled.size() <= tokens.size(); ++i) {
    if (!std::equal(kMangled.begin(), kMangled.end(), &tokens[i])) continue;
    if (tokens[i - 1].is_name() && tokens[i - 1] != "return") continue;  // a declaration
    tokens[i + 2].kind = tokens[i + 3].kind = TokenKind::end;
    tokens[i + 4] = {.text = "0", .line = tokens[i].line, .kind = TokenKind::number};
    mended = true;
  }
  if (mended) std::erase_if(tokens, [](const Token& token) { return token.is_end(); });
}

std::vector<std::size_t> file_scope_declarations(const Tokens& tokens) {
  std::vector<std::size_t> found;
  int depth = 0;
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    const Token& before = tokens[i - 1];
    depth += nesting_change(before);
    if (depth != 0 || !tokens[i].is_name() || tokens[i + 1].is_name()) continue;
    if (before.is_name() || before == "," || before == "]" || before == "}") found.push_back(i);
  }
  return found;
}

std::vector<std::size_t> find_function(const Tokens& tokens, std::string_view name) {
  std::vector<std::size_t> found = file_scope_declarations(tokens);
  std::erase_if(found, [&](std::size_t at) { return tokens[at] != name || tokens[at + 1] != "("; });
  return found;
}

bool has_main(const Tokens& tokens) {
  return std::ranges::any_of(find_function(tokens, "main"), [&](std::size_t at) {
    return at + 2 < tokens.size() && (tokens[at + 2] == ")" || tokens[at + 2] == "void");
  });
}

void rename_clashes(PassCode& code, Clashes clashes) {
  Tokens& tokens = code.tokens;
  Names declared;
  for (const std::size_t at : file_scope_declarations(tokens)) declared.insert(tokens[at].text);
  for (const InterfaceVariable& variable : find_interface_variables(tokens)) declared.insert(variable.name.text);

  // Elsewhere glslang would mistake the first for the method. The others are free names in older GLSL.
  clashes.called.insert({"length", "layout"});
  if (declared.contains("texture") && find_function(tokens, "texture").empty()) clashes.called.insert("texture");

  std::unordered_map<std::string_view, std::string_view> new_names;
  const auto renamed = [&](std::string_view name) {
    return code.spellings.keep(fmt::format("{}{}", kRenamedPrefix, name));
  };
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    Token& token = tokens[i];
    if (!token.is_name()) continue;
    const Token after = i + 1 < tokens.size() ? tokens[i + 1] : Token{};
    if (after == "(" && clashes.called.contains(token.text)) continue;
    const bool qualifies = after.is_name() && is_one_of(token.text, {"varying", "attribute", "noperspective", "precise",
                                                                     "smooth", "flat", "centroid"});
    if (qualifies) continue;
    const auto [entry, is_new] = new_names.try_emplace(token.text, token.text);
    if (is_new) {
      const bool own = declared.contains(token.text);
      const std::string_view modern = own || after != "(" ? "" : modern_texture_function(token.text);
      if (!modern.empty()) {
        entry->second = modern;
      } else if (is_reserved(token.text) || clashes.hidden.contains(token.text) ||
                 clashes.called.contains(token.text) || (own && clashes.taken.contains(token.text))) {
        entry->second = renamed(token.text);
      }
    }
    token.text = entry->second;
  }
}

}  // namespace fragplay::compiler
