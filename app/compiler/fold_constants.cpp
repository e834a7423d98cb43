#include "compiler/fold_constants.h"

#include <fmt/format.h>

#include <cmath>

#include "compiler/constant.h"
#include "compiler/declarations.h"
#include "compiler/token_copier.h"

namespace fragplay::compiler {
namespace {

bool ends_operand(const Token& token) {
  return (token.is_name() && !precedes_expression(token)) || token.kind == TokenKind::number ||
         is_one_of(token.text, {")", "]", "++", "--"});
}

bool binds_as_product(const Token& token) { return is_one_of(token.text, {"*", "/", "%", "~", "!", "++", "--"}); }

// What the names in scope stand for. One that has no value hides a constant or a built-in function.
class Scopes {
 public:
  void open() { starts_.push_back(declared_.size()); }
  void close() {
    if (starts_.empty()) return;
    for (; declared_.size() > starts_.back(); declared_.pop_back()) meanings_[declared_.back()].pop_back();
    starts_.pop_back();
  }

  void declare(std::string_view name, std::optional<Constant> value) {
    meanings_[name].push_back(value);
    declared_.push_back(name);
  }

  [[nodiscard]] bool has(std::string_view name) const { return meaning_of(name) != nullptr; }
  [[nodiscard]] std::optional<Constant> value_of(std::string_view name) const {
    const std::optional<Constant>* meaning = meaning_of(name);
    return meaning ? *meaning : std::nullopt;
  }

 private:
  [[nodiscard]] const std::optional<Constant>* meaning_of(std::string_view name) const {
    const auto found = meanings_.find(name);
    return found == meanings_.end() || found->second.empty() ? nullptr : &found->second.back();
  }

  std::unordered_map<std::string_view, std::vector<std::optional<Constant>>> meanings_;
  std::vector<std::string_view> declared_;
  std::vector<std::size_t> starts_;
};

// Shifts each token, and first reduces the constants at the end of the result that it lets go together.
class ConstantFolder : TokenCopier {
 public:
  ConstantFolder(const Tokens& tokens, Spellings& spellings) : TokenCopier(tokens), spellings_(spellings) {}

  Tokens run() {
    while (!at_end()) {
      const Token token = peek(at_);
      if (!is_one_of(token.text, {".", "[", "(", "=", "++", "--"})) {
        while (reduce_sign() || reduce_pair(token)) {
        }
      }
      if (token == ";") end_statement();
      if (token == "]") settle_size();
      copy_until(at_ + 1);
      if (token.is_name()) note_name(token);
      if (token.kind == TokenKind::number) note_literal(token);
      if (nesting_change(token) != 0) note_bracket(token);
    }
    return std::move(result_);
  }

 private:
  // A run of the result whose value is known.
  struct Operand {
    std::size_t begin, end;
    Constant value;
  };

  // The token of the result that lies so far before a position.
  [[nodiscard]] Token before(std::size_t position, std::size_t distance = 1) const {
    return position >= distance ? result_[position - distance] : Token{};
  }

  [[nodiscard]] const Operand* operand_ending_at(std::size_t end, std::size_t depth = 0) const {
    if (depth >= operands_.size()) return nullptr;
    const Operand& operand = operands_[operands_.size() - 1 - depth];
    return operand.end == end ? &operand : nullptr;
  }

  // Makes all from `begin` on one operand, if it has a value.
  bool push(std::size_t begin, std::optional<Constant> value) {
    if (!value) return false;
    while (!operands_.empty() && operands_.back().begin >= begin) operands_.pop_back();
    operands_.push_back({begin, result_.size(), *value});
    return true;
  }

  // The same, and spells a float anew.
  bool push_computed(std::size_t begin, std::optional<Constant> value) {
    if (value && value->type.scalar == Scalar::real) spell(begin, *value);
    return push(begin, value);
  }

  void spell(std::size_t begin, const Constant& value) {
    const std::uint32_t line = result_[begin].line;
    result_.resize(begin);
    const auto put = [&](std::string_view text, TokenKind kind = TokenKind::symbol) {
      result_.push_back({.text = text, .line = line, .kind = kind});
    };
    const int components = value.type.components;
    const bool bracketed = components > 1 || std::signbit(value.values[0]);
    if (components > 1) put(std::array{"vec2", "vec3", "vec4"}.at(components - 2), TokenKind::name);
    if (bracketed) put("(");
    for (int component = 0; component < components; ++component) {
      if (component > 0) put(",");
      if (std::signbit(value.values[component])) put("-");
      const double size = std::abs(value.values[component]);
      const bool real = value.type.scalar == Scalar::real;
      std::string digits = real ? fmt::format("{}", size) : fmt::format("{:.0f}", size);
      if (real && digits.find_first_of(".e") == std::string::npos) digits += '.';
      put(spellings_.keep(std::move(digits)), TokenKind::number);
    }
    if (bracketed) put(")");
  }

  bool reduce_sign() {
    const Operand* operand = operand_ending_at(result_.size());
    if (!operand || ends_operand(before(operand->begin, 2))) return false;
    const Token sign = before(operand->begin);
    if (sign != "-" && sign != "+") return false;
    return push(operand->begin - 1, sign == "-" ? negated(operand->value) : operand->value);
  }

  bool reduce_pair(const Token& next) {
    const Operand* right = operand_ending_at(result_.size());
    const Operand* left = right ? operand_ending_at(right->begin - 1, 1) : nullptr;
    if (!left) return false;
    const Token op = before(right->begin);
    const Token earlier = before(left->begin);
    const bool adds = op == "+" || op == "-";
    if ((!adds && op != "*" && op != "/") || binds_as_product(earlier)) return false;
    if (adds && (earlier == "+" || earlier == "-" || binds_as_product(next))) return false;
    return push_computed(left->begin, arithmetic(op.text[0], left->value, right->value));
  }

  // glslang must start from the same number, which for .1 is not the nearest double.
  void note_literal(const Token& literal) {
    const std::optional<Constant> value = literal_value(literal.text);
    const bool is_whole = value && value->values[0] == std::trunc(value->values[0]) && value->values[0] < 1 << 24;
    if (is_whole) {
      push(result_.size() - 1, value);
    } else {
      push_computed(result_.size() - 1, value);
    }
  }

  void note_bracket(const Token& bracket) {
    if (bracket == "{") scopes_.open();
    if (bracket == "}") scopes_.close();
    if (nesting_change(bracket) > 0) return open_brackets_.push_back(result_.size() - 1);
    if (open_brackets_.empty()) return;
    const std::size_t open = open_brackets_.back();
    open_brackets_.pop_back();
    if (bracket == ")" && result_[open] == "(") reduce_brackets(open);
  }

  // Empty unless all that the brackets hold is a few constants.
  [[nodiscard]] std::vector<Constant> arguments_after(std::size_t open) const {
    constexpr std::size_t kMostArguments = 4;
    std::vector<Constant> arguments;
    for (std::size_t end = result_.size() - 1; end != open;) {
      const Operand* argument = operand_ending_at(end, arguments.size());
      if (!argument || arguments.size() == kMostArguments) return {};
      arguments.insert(arguments.begin(), argument->value);
      end = argument->begin - 1;
      if (end != open && result_[end] != ",") return {};
    }
    return arguments;
  }

  void reduce_brackets(std::size_t open) {
    const std::vector<Constant> arguments = arguments_after(open);
    if (arguments.empty()) return;
    const Token callee = before(open);
    if (!ends_operand(callee)) {
      if (arguments.size() == 1) push(open, arguments.front());
    } else if (const std::optional<BasicType> type = basic_type(callee.text)) {
      push(open - 1, construct(*type, arguments));
    } else if (!scopes_.has(callee.text) && before(open, 2) != ".") {
      push_computed(open - 1, call(callee.text, arguments));
    }
  }

  void settle_size() {
    const Operand* size = operand_ending_at(result_.size());
    if (!size || before(size->begin) != "[" || size->value.type != BasicType{Scalar::integer}) return;
    spell(size->begin, size->value);
    operands_.pop_back();
  }

  // A parameter, or a variable of a loop, stays hidden after its scope has ended, which only leaves more to glslang.
  void note_name(const Token& name) {
    const Token earlier = before(result_.size(), 2);
    if (earlier == ".") {
      const Operand* vector = operand_ending_at(result_.size() - 2);
      if (vector) push_computed(vector->begin, swizzled(vector->value, name.text));
      return;
    }
    const bool follows_type = (earlier.is_name() && !precedes_expression(earlier)) || earlier == "]" || earlier == "}";
    if (!follows_type && peek(at_) != "=" && (earlier != "," || peek(at_) != "[")) {
      push(result_.size() - 1, scopes_.value_of(name.text));
    } else if (scopes_.value_of(name.text) || can_call(name.text)) {
      scopes_.declare(name.text, std::nullopt);
    }
  }

  // Takes note of `const TYPE NAME = CONSTANT`.
  void end_statement() {
    const Operand* value = operand_ending_at(result_.size());
    if (value && before(value->begin) == "=" && before(value->begin, 4) == "const" &&
        starts_statement(before(value->begin, 5))) {
      const std::optional<BasicType> type = basic_type(before(value->begin, 3).text);
      if (type) scopes_.declare(before(value->begin, 2).text, construct(*type, {&value->value, 1}));
    }
    operands_.clear();
  }

  Spellings& spellings_;
  Scopes scopes_;
  std::vector<Operand> operands_;
  std::vector<std::size_t> open_brackets_;
};

}  // namespace

Tokens fold_constants(const Tokens& tokens, Spellings& spellings) { return ConstantFolder(tokens, spellings).run(); }

}  // namespace fragplay::compiler
