#include "compiler/desktop_glsl.h"

#include <charconv>

#include "compiler/rewrite.h"
#include "compiler/token_copier.h"

namespace fragplay::compiler {
namespace {

class LoopScopeCloser : TokenCopier {
 public:
  explicit LoopScopeCloser(const Tokens& tokens) : TokenCopier(tokens) {}

  Tokens run() {
    Names counters;
    int open_parentheses = 0;
    for (; !at_end(); copy_until(at_ + 1)) {
      const Token token = peek(at_);
      open_parentheses += static_cast<int>(token == "(") - static_cast<int>(token == ")");
      if (token == "for" && peek(at_ + 3).is_name() && peek(after(at_ + 1)) != "{") {
        for (std::size_t at = at_ + 3; at < after(at_ + 1) && peek(at - 1) != ";"; at = end_of_declarator(at) + 1)
          counters.insert(peek(at).text);
      }
      const bool follows_statement = open_parentheses == 0 && at_ > 0 && (peek(at_ - 1) == ";" || peek(at_ - 1) == "}");
      const bool is_declared_here = peek(at_ + 1).is_name() || peek(at_ + 1) == ";";
      if (follows_statement && counters.contains(token.text) && !is_declared_here) add(";");
    }
    return std::move(result_);
  }
};

}  // namespace

void flatten_1d_samplers(PassCode& code) {
  Tokens& tokens = code.tokens;
  Names samplers;
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    if (tokens[at] != "sampler1D") continue;
    tokens[at].text = "sampler2D";
    samplers.insert(tokens[at + 1].text);
    for (; at + 4 < tokens.size() && tokens[at + 2] == "," && !tokens[at + 4].is_name(); at += 2)
      samplers.insert(tokens[at + 3].text);
  }
  for (std::size_t at = 0; at + 2 < tokens.size() && !samplers.empty(); ++at) {
    Token& function = tokens[at];
    if (tokens[at + 1] != "(" || !samplers.contains(tokens[at + 2].text)) continue;
    if (function == "texture1D") function.text = "texture";
    if (is_one_of(function.text, {"texture", "textureLod", "texelFetch", "textureSize"}))
      function.text = code.spellings.keep(std::string(kRowReaderPrefix).append(function.text));
  }
}

void saturate_long_integers(Tokens& tokens) {
  for (Token& token : tokens) {
    if (token.kind != TokenKind::number || token.text.size() < 10 || token.text.starts_with('0')) continue;
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(token.text.begin(), token.text.end(), value);
    if (error == std::errc::result_out_of_range && end == token.text.end()) token.text = "0xffffffff";
  }
}

void close_loop_scopes(Tokens& tokens) { tokens = LoopScopeCloser(tokens).run(); }

}  // namespace fragplay::compiler
