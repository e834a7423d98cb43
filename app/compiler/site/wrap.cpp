#include "compiler/site/wrap.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "compiler/assemble.h"
#include "compiler/site/hoist_globals.h"
#include "compiler/site/parameter_text.h"
#include "compiler/site/site.h"

namespace fragplay::compiler {
namespace {

bool has_run(const Tokens& tokens, std::size_t at, std::initializer_list<std::string_view> run) {
  const auto fits = [](const Token& token, std::string_view text) { return text.empty() || token == text; };
  return at + run.size() <= tokens.size() && std::ranges::equal(std::span(tokens).subspan(at, run.size()), run, fits);
}

int number_in(const Token& token) {
  return static_cast<int>(std::strtol(std::string(token.text).c_str(), nullptr, 10));
}

class Wrapper {
 public:
  Wrapper(const Project& project, std::size_t pass, PassCode& code, std::deque<SourceFile>& added)
      : project_(project), index_(pass), pass_(project.scene.passes[pass]), code_(code), added_(added) {}

  std::vector<std::optional<int>> run() {
    const Shader shader = assemble_for_site(project_, index_, code_);
    Tokens tokens = tokens_of("// What the shader's own host provides\n" + shader.prologue);
    for (const Token& token : code_.tokens) {  // The rewrites put whole phrases into one token.
      const bool is_phrase = token.text.find_first_of(" (", 1) != std::string_view::npos;
      if (is_phrase) {
        add_phrase(token.text, token, tokens);
      } else {
        tokens.push_back(token);
      }
    }
    const std::string_view entry = pass_.kind == PassKind::sound     ? "mainSound"
                                   : pass_.kind == PassKind::cubemap ? "mainCubemap"
                                                                     : "mainImage";
    const auto [head, body] = entry_point(shader);
    const Tokens opening = tokens_of(head);
    Tokens closing = tokens_of(body);

    tokens = take_samplers(tokens);
    choose_channels(tokens, closing);
    Tokens statements;
    tokens = hoist_globals(with_site_names(tokens, entry), statements);
    closing = with_site_names(closing, entry);
    for (const Tokens& part : {opening, statements, closing}) tokens.insert(tokens.end(), part.begin(), part.end());
    code_.tokens = std::move(tokens);
    return std::move(channels_);
  }

 private:
  Tokens tokens_of(std::string text) {
    const SourceFile& file =
        added_.emplace_back(project_.files[project_.pass_files[index_]].name + " (as wrapped)", std::move(text));
    Tokens tokens;
    Lexer& lexer = code_.lexers.emplace_back(file.text, code_.lines.add(file));
    for (Token token = lexer.next(); !token.is_end(); token = lexer.next()) tokens.push_back(token);
    return tokens;
  }

  // Adds the tokens of `phrase`, in the place of `token`.
  void add_phrase(std::string_view phrase, const Token& token, Tokens& tokens) {
    Lexer& lexer = code_.lexers.emplace_back(phrase, token.line);
    const std::size_t first = tokens.size();
    for (Token part = lexer.next(); !part.is_end(); part = lexer.next()) {
      part.column = token.column;
      tokens.push_back(part);
    }
    if (first < tokens.size()) tokens[first].spaced = token.spaced || phrase.starts_with('=');
  }

  // Its head, and the rest of it.
  [[nodiscard]] std::pair<std::string, std::string> entry_point(const Shader& shader) const {
    if (pass_.kind == PassKind::cubemap) {
      return {"void mainCubemap(out vec4 _fpOutput, vec2 _fpAt, vec3 _fpFrom, vec3 _fpWay) {",
              "  mainCubemap(_fpOutput, _fpAt, _fpFrom, _fpWay);\n}"};
    }
    if (pass_.kind != PassKind::sound)
      return {"void mainImage(out vec4 _fpOutput, vec2 _fpAt) {", "  " + shader.main + "\n}"};
    return {"vec2 mainSound(int _fpSample, float _fpTime) {",
            fmt::format("  return mainSound({}_fpTime);\n}}", shader.sound_takes_sample ? "_fpSample, " : "")};
  }

  // Drops each `layout(binding = N) uniform TYPE NAME;`, and notes its channel.
  Tokens take_samplers(const Tokens& tokens) {
    Tokens rest;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (has_run(tokens, at, {"layout", "(", "binding", "=", "", ")", "uniform", "", "", ";"})) {
        samplers_[tokens[at + 8].text] = number_in(tokens[at + 4]) - kFirstChannelBinding;
        at += 9;
      } else {
        rest.push_back(tokens[at]);
      }
    }
    return rest;
  }

  // The first four keep their numbers, and the others take what is free.
  void choose_channels(const Tokens& code, const Tokens& entry) {
    std::set<int> used;
    for (const Tokens* const tokens : {&code, &entry}) {
      for (std::size_t at = 0; at < tokens->size(); ++at) {
        if (const auto sampler = samplers_.find((*tokens)[at].text); sampler != samplers_.end())
          used.insert(sampler->second);
        if (has_run(*tokens, at, {"_fpChannels", "[", "", "]"})) used.insert(number_in((*tokens)[at + 2]));
      }
    }
    channels_.resize(kSiteChannels);
    for (const int channel : used) {
      auto place =
          channel < kSiteChannels ? channels_.begin() + channel : std::ranges::find(channels_, std::optional<int>());
      if (place == channels_.end()) place = channels_.emplace(place);
      *place = channel;
    }
  }

  [[nodiscard]] std::ptrdiff_t site_channel(int channel) const {
    return std::ranges::find(channels_, std::optional(channel)) - channels_.begin();
  }

  // What takes the place of the tokens from `at` on, and of how many; empty if the one there stays.
  [[nodiscard]] std::pair<std::string, std::size_t> site_phrase(const Tokens& tokens, std::size_t at,
                                                                std::string_view entry) const {
    const Token& token = tokens[at];
    if (has_run(tokens, at, {"(", "gl_FragCoord", ".", "xy", "*", "_fpScale", "+", "_fpOffset", ")"}))
      return {"gl_FragCoord.xy", 9};
    if (has_run(tokens, at, {"_fpChannels", "[", "", "]"})) {
      return {fmt::format("vec4(iChannelResolution[{0}], iChannelTime[{0}])", site_channel(number_in(tokens[at + 2]))),
              4};
    }
    if (has_run(tokens, at, {"_fpParameters", "[", "", "]"})) {
      return {expression_for(project_.scene.parameters.at(number_in(tokens[at + 2])), pass_.kind != PassKind::sound),
              4};
    }
    if (const auto sampler = samplers_.find(token.text); sampler != samplers_.end()) {
      return {fmt::format("iChannel{}", site_channel(sampler->second)), 1};
    }
    if (token == entry) return {fmt::format("{}{}", kRenamedPrefix, entry), 1};
    if (token == "_fpHover") return {"iMouse.xy", 1};
    return {token == "_fpPaused" || token == "_fpDebugDraw" ? "0" : "", 1};
  }

  Tokens with_site_names(const Tokens& tokens, std::string_view entry) {
    Tokens result;
    for (std::size_t at = 0; at < tokens.size();) {
      const auto [phrase, length] = site_phrase(tokens, at, entry);
      if (phrase.empty()) {
        result.push_back(tokens[at]);
      } else {
        add_phrase(phrase, tokens[at], result);
      }
      at += length;
    }
    return result;
  }

  const Project& project_;
  std::size_t index_;
  const Pass& pass_;
  PassCode& code_;
  std::deque<SourceFile>& added_;
  std::map<std::string_view, int> samplers_;  // the channel of each
  std::vector<std::optional<int>> channels_;
};

}  // namespace

std::vector<std::optional<int>> wrap_for_site(const Project& project, std::size_t pass, PassCode& code,
                                              std::deque<SourceFile>& added) {
  return Wrapper(project, pass, code, added).run();
}

}  // namespace fragplay::compiler
