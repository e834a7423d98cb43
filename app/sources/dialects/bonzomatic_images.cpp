#include "sources/dialects/bonzomatic_images.h"

#include <fmt/format.h>

#include <ranges>

#include "compiler/interface_variables.h"

namespace fragplay::sources {
namespace {

bool is_compute_array(const compiler::Token& token) { return token == "computeTex" || token == "computeTexBack"; }

void drop_their_declarations(compiler::Tokens& tokens) {
  for (const compiler::InterfaceVariable& variable : compiler::find_interface_variables(tokens) | std::views::reverse) {
    if (!is_compute_array(variable.name)) continue;
    const auto first = tokens.begin() + (variable.qualifiers.data() - tokens.data());
    for (auto token = first; token != tokens.end() && *token != ";"; ++token) token->kind = compiler::TokenKind::end;
  }
  std::erase_if(tokens, [](const compiler::Token& token) { return token.is_end(); });
}

}  // namespace

void adapt_compute_images(compiler::Tokens& tokens, compiler::Vocabulary& vocabulary, std::string_view stops) {
  drop_their_declarations(tokens);
  if (std::ranges::none_of(tokens, is_compute_array)) return;
  for (compiler::Token& token : tokens) {
    if (token == "uimage2D") token.text = "int";
  }

  std::vector<compiler::Declaration>& declarations = vocabulary.declarations;
  declarations.push_back({"computeTex", "const int computeTex[3] = int[](0, 1, 2);"});
  declarations.push_back({"computeTexBack", "const int computeTexBack[3] = int[](3, 4, 5);"});
  for (int image = 0; image < kStorageImages; ++image) {
    declarations.push_back({fmt::format("_fpStorage{}", image),
                            fmt::format("layout(binding = {}, r32ui) uniform coherent uimage2D _fpStorage{};",
                                        kFirstStorageBinding + image, image)});
  }
  const auto add = [&](const std::string& function, const std::string& text) {
    vocabulary.aliases[function] = "_fp" + function;
    declarations.push_back({"_fp" + function, text});
  };
  const auto add_access = [&](std::string_view result, const std::string& function, std::string_view parameters,
                              std::string_view arguments) {
    const bool is_void = result == "void";
    add(function, fmt::format(R"({0} _fp{1}(int plane, ivec2 at{2}) {{
      if ({3} || any(greaterThanEqual(uvec2(at), uvec2(iResolution.xy)))) return{4};
      at.y += plane % 3 * int(iResolution.y);
      if (plane < 3) {5}{1}(_fpStorage0, at{6}); else {5}{1}(_fpStorage1, at{6});
    }})",
                              result, function, parameters, stops, is_void ? "" : fmt::format(" {}(0)", result),
                              is_void ? "" : "return ", arguments));
  };
  add("imageSize", "ivec2 _fpimageSize(int plane) { return ivec2(iResolution.xy); }");
  add_access("uvec4", "imageLoad", "", "");
  add_access("void", "imageStore", ", uvec4 value", ", value");
  for (const char* kind : {"Add", "Min", "Max", "And", "Or", "Xor", "Exchange"})
    add_access("uint", fmt::format("imageAtomic{}", kind), ", uint value", ", value");
  add_access("uint", "imageAtomicCompSwap", ", uint expected, uint value", ", expected, value");
}

}  // namespace fragplay::sources
