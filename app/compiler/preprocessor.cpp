#include "compiler/preprocessor.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/limits.h"

namespace fragplay::compiler {
namespace {

class Preprocessor {
 public:
  Preprocessor(const Project& project, std::size_t file, PassCode& code)
      : project_(project), file_(file), language_(project.language_of(file)), code_(code) {
    macros_.spellings = &code.spellings;
    macros_.visible_line = [this](std::uint32_t line) { return visible_line(line); };
    macros_.note_liberty = [&code](std::uint32_t line, const std::string& what) {
      if (!code.nonstandard) code.nonstandard = SourceFault{line, "a browser refuses " + what};
    };
    for (const auto* name : {"GL_ES", "GL_FRAGMENT_PRECISION_HIGH", "HW_PERFORMANCE"}) define_number(name, "1");
    define_number("__FILE__", "0");
    define_number("__VERSION__", "300");
  }

  void run(PassKind kind) {
    open_files_.push_back(&code_.lexers.emplace_back(language_.preamble));
    expand_open_file();

    // A comment or an #if that opens in Common may close in the pass, so they are joined as text.
    std::vector<std::size_t> parts = project_.common;
    parts.push_back(file_);
    std::string joined;
    for (const std::size_t part : parts) {
      const SourceFile& file = project_.files.at(part);
      count_bytes(file, 0);
      code_.lines.add(file);
      joined += file.text;
      joined += '\n';
    }
    open_files_.back() = &code_.lexers.emplace_back(joined);

    code_.tokens.reserve(joined.size() / 3);
    expand_open_file();
    if (!conditionals_.empty()) throw SourceFault{conditionals_.back().line, "this #if has no #endif"};
    call_entry_macro(kind);
  }

 private:
  struct Conditional {
    std::uint32_t line;
    bool active;
    bool settled;  // no later branch can be taken
    bool had_else = false;
  };

  void expand_open_file() {
    Expander expander([this] { return next_active(); }, macros_);
    for (Token token = expander.next(); !token.is_end(); token = expander.next()) {
      if (token.kind == TokenKind::stray || token.text.starts_with('#')) {
        throw SourceFault{token.line, fmt::format("the character '{}' cannot stand here", printable(token.text)),
                          "correct the shader", token.column};
      }
      code_.tokens.push_back(token);
    }
  }

  // The site once put its main() after the code, and short shaders of that time are just `#define mainImage(c, p) ...`.
  void call_entry_macro(PassKind kind) {
    const std::string_view name = kind == PassKind::sound ? "mainSound" : "mainImage";
    const auto found = macros_.by_name.find(name);
    if (found == macros_.by_name.end()) return;
    if (std::ranges::any_of(code_.tokens, [&](const Token& token) { return token == name || token == "main"; })) return;
    const Macro& macro = *found->second;
    const std::uint32_t line = macro.body.empty() ? 1 : macro.body.front().line;
    macros_.note_liberty(line, "an entry point that is only a macro");
    code_.tokens.push_back({.text = kind == PassKind::sound ? "vec2" : "void", .line = line, .kind = TokenKind::name});
    code_.tokens.push_back({.text = name, .line = line, .kind = TokenKind::name});
    const std::string_view rest = kind != PassKind::sound
                                      ? "(out vec4 color, vec2) { mainImage(color, gl_FragCoord.xy); }"
                                  : macro.parameters.size() == 2 ? "(int s, float t) { return mainSound(s, t); }"
                                                                 : "(int, float t) { return mainSound(t); }";
    open_files_.back() = &code_.lexers.emplace_back(rest, line);
    expand_open_file();
  }

  [[nodiscard]] Lexer& lexer() const { return *open_files_.back(); }
  [[nodiscard]] bool active() const { return conditionals_.empty() || conditionals_.back().active; }

  // Directives are obeyed here, below the expander, so that they also work among a macro's arguments.
  Token next_active() {
    while (true) {
      const Token token = lexer().next();
      if (token.is_end()) {
        if (open_files_.size() == 1) return token;
        open_files_.pop_back();
      } else if (token.starts_line && token == "#") {
        Lexer& line = lexer();
        const bool was_active = active();
        const Token directive = line.next_on_line();
        obey(directive);
        const bool must_end = is_one_of(directive.text, {"ifdef", "ifndef", "undef"})
                                  ? was_active
                                  : is_one_of(directive.text, {"else", "endif"}) && active();
        while (!line.next_on_line().is_end()) {
          if (must_end) macros_.note_liberty(directive.line, fmt::format("more on the line of #{}", directive.text));
        }
      } else if (active()) {
        count(token);
        return token;
      }
    }
  }

  void obey(const Token& directive) {
    if (directive == "if" || directive == "ifdef" || directive == "ifndef") {
      const bool reached = active();
      const bool taken = reached && holds(directive);
      conditionals_.push_back({directive.line, taken, taken || !reached});
    } else if (directive == "elif" || directive == "else" || directive == "endif") {
      next_branch(directive);
    } else if (active() && !directive.is_end()) {
      obey_active(directive);
    }
  }

  void obey_active(const Token& directive) {
    if (directive == "version" || directive == "extension") {
      macros_.note_liberty(directive.line, fmt::format("#{} after the site's own declarations", directive.text));
    }
    if (directive == "define") {
      define(directive);
    } else if (directive == "undef") {
      macros_.by_name.erase(macro_name(directive).text);
    } else if (directive == "include") {
      include(directive);
    } else if (directive == "error") {
      throw SourceFault{directive.line, "the shader stops itself with #error"};
    } else if (directive == "version") {
      const Token number = lexer().next_on_line();
      set_version(number.text, number == "100" || lexer().next_on_line() == "es");
    } else if (directive == "extension") {
      if (const Token name = lexer().next_on_line(); name.text.starts_with("GL_")) code_.extensions.insert(name.text);
    } else if (directive == "line") {
      renumbered_[directive.line + 1] = std::strtoul(std::string(lexer().next_on_line().text).c_str(), nullptr, 0);
    } else if (directive == "pragma") {
      if (lexer().next_on_line() == "once") included_once_.insert(&code_.lines.file_at(directive.line));
    } else if (std::ranges::any_of(language_.directives,
                                   [&](std::string_view start) { return directive.text.starts_with(start); })) {
      code_.directives.insert(directive.text);
      lexer().rest_of_line();  // The reader has put these into the Scene.
    } else {
      throw SourceFault{directive.line, fmt::format("#{} is not a directive that fragplay knows", directive.text)};
    }
  }

  Token macro_name(const Token& directive) {
    const Token name = lexer().next_on_line();
    if (!name.is_name()) throw SourceFault{directive.line, fmt::format("#{} needs a name", directive.text)};
    return name;
  }

  bool holds(const Token& directive) {
    if (directive == "ifdef" || directive == "ifndef") {
      const Token name = macro_name(directive);
      return (macros_.by_name.contains(name.text) || name == "__LINE__") == (directive == "ifdef");
    }
    Expander expression([this] { return lexer().next_on_line(); }, macros_);
    return evaluate_condition(expression, macros_, directive.line);
  }

  void next_branch(const Token& directive) {
    if (conditionals_.empty()) throw SourceFault{directive.line, fmt::format("this #{} has no #if", directive.text)};
    if (directive == "endif") return conditionals_.pop_back();
    Conditional& conditional = conditionals_.back();
    const bool reached = conditionals_.size() == 1 || conditionals_[conditionals_.size() - 2].active;
    if (conditional.had_else && reached) {
      throw SourceFault{directive.line, fmt::format("this #{} comes after #else", directive.text)};
    }
    conditional.had_else = directive == "else";
    conditional.active = !conditional.settled && (conditional.had_else || holds(directive));
    conditional.settled |= conditional.active;
  }

  void define(const Token& directive) {
    const Token name = macro_name(directive);
    Macro macro;
    Token token = lexer().next_on_line();
    if (token == "(" && !token.spaced) {
      macro.takes_arguments = true;
      do {
        token = lexer().next_on_line();
        if (!token.is_name() || !macro.parameters.emplace(token.text, macro.parameters.size()).second) break;
        token = lexer().next_on_line();
      } while (token == ",");
      if (token != ")") {
        throw SourceFault{name.line, fmt::format("the parameters of '{}' must be distinct names", name.text)};
      }
      token = lexer().next_on_line();
    }
    for (; !token.is_end(); token = lexer().next_on_line()) {
      count(token);
      macro.body.push_back(token);
    }
    const auto old = macros_.by_name.find(name.text);
    if (old != macros_.by_name.end() && !is_same(*old->second, macro)) {
      macros_.note_liberty(name.line, fmt::format("another definition of '{}'", name.text));
    }
    if (name.text.starts_with("GL_")) macros_.note_liberty(name.line, "a macro whose name starts with GL_");
    macros_.define(name.text, std::move(macro));
  }

  static bool is_same(const Macro& one, const Macro& other) {
    const auto is_alike = [&](const Token& a, const Token& b) {
      return a.text == b.text && (a.spaced == b.spaced || &a == one.body.data());
    };
    return one.takes_arguments == other.takes_arguments && one.parameters == other.parameters &&
           std::ranges::equal(one.body, other.body, is_alike);
  }

  void define_number(std::string_view name, std::string_view digits) {
    macros_.define(name, {.body = {{.text = digits, .kind = TokenKind::number}}});
  }

  void set_version(std::string_view digits, bool embedded) {
    define_number("__VERSION__", digits);
    if (!embedded) macros_.by_name.erase("GL_ES");
  }

  void include(const Token& directive) {
    const std::string path(quoted_text(lexer().rest_of_line()));
    if (path.empty()) throw SourceFault{directive.line, "#include needs a path in quotes"};
    const auto& includes = code_.lines.file_at(directive.line).includes;
    const auto found = includes.find(path);
    if (found == includes.end()) {
      throw SourceFault{directive.line, fmt::format("cannot include \"{}\"", path),
                        "give the path of a file, relative to the GLSL file that includes it"};
    }
    const SourceFile& file = project_.files.at(found->second);
    if (included_once_.contains(&file)) return;
    if (open_files_.size() > limits::kIncludeDepth) {
      throw SourceFault{directive.line, fmt::format("includes nest past the limit of {} levels", limits::kIncludeDepth),
                        "if a file includes itself, give it #pragma once"};
    }
    count_bytes(file, directive.line);
    open_files_.push_back(&code_.lexers.emplace_back(file.text, code_.lines.add(file)));
  }

  void count(const Token& token) {
    check_token_length(token.text.size(), token);
    macros_.spend(1, token);
  }

  void count_bytes(const SourceFile& file, std::uint32_t line) {
    bytes_ += file.text.size();
    if (bytes_ > limits::kSourceBytes) {
      throw SourceFault{
          line, fmt::format("the pass is past the limit of {} MiB of GLSL", limits::kSourceBytes / limits::kMiB),
          "move large data into a texture"};
    }
  }

  [[nodiscard]] std::uint32_t visible_line(std::uint32_t line) const {
    const std::uint32_t in_file = code_.lines.line_in_file(line);
    const auto next = renumbered_.upper_bound(line);
    if (next == renumbered_.begin()) return in_file;
    const auto& [from, number] = *std::prev(next);
    return line - from >= in_file ? in_file : number + (line - from);
  }

  const Project& project_;
  std::size_t file_;
  const Language& language_;
  PassCode& code_;
  MacroTable macros_;
  std::vector<Lexer*> open_files_;
  std::vector<Conditional> conditionals_;
  std::set<const SourceFile*> included_once_;
  std::map<std::uint32_t, std::uint32_t> renumbered_;  // by #line, which leaves the lines of messages alone
  std::size_t bytes_ = 0;
};

}  // namespace

void preprocess(const Project& project, std::size_t file, PassKind kind, PassCode& code) {
  Preprocessor(project, file, code).run(kind);
}

}  // namespace fragplay::compiler
