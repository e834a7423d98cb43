#include "compiler/type_sizes.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "base/limits.h"
#include "compiler/constant.h"
#include "compiler/declarations.h"
#include "compiler/line_map.h"
#include "compiler/token_copier.h"

namespace fragplay::compiler {
namespace {

constexpr double kUnknownSize = std::numeric_limits<double>::infinity();
constexpr double kLargestBasicType = 16;

class TypeSurvey : TokenCopier {
 public:
  explicit TypeSurvey(const Tokens& tokens) : TokenCopier(tokens) {}

  double run() {
    for (; !at_end(); ++at_) {
      const Token token = peek(at_);
      if (token.is_name()) {
        note_name(token);
      } else if (nesting_change(token) > 0) {
        open_bracket(token);
      } else if (nesting_change(token) < 0 && levels_.size() > 1) {
        close_bracket();
      } else if (token == ";") {
        levels_.back().declared.reset();
      }
    }
    return largest_;
  }

 private:
  struct Type {
    double numbers = 1;
    int members = 0;  // with those of the structs within it
    int depth = 0;
  };
  // What one pair of brackets holds.
  struct Level {
    std::optional<Type> declared;  // the type of the declaration that is under way
    std::optional<Type> as_struct;
    std::string_view struct_name;
  };

  void check(double count, double limit, std::string_view subject, std::string_view unit) const {
    if (count <= limit || std::isinf(count)) return;
    throw SourceFault{peek(at_).line, fmt::format("{} past the limit of {:.0f} {}", subject, limit, unit),
                      kRemedyForSize};
  }

  [[nodiscard]] Token previous(std::size_t distance = 1) const {
    return at_ >= distance ? peek(at_ - distance) : Token{};
  }

  [[nodiscard]] std::optional<Type> type_named(std::string_view name) const {
    if (const auto found = structs_.find(name); found != structs_.end()) return found->second;
    const std::optional<BasicType> basic = basic_type(name);
    return basic ? std::optional(Type{static_cast<double>(basic->components)}) : std::nullopt;
  }

  // With the sizes that follow the token at at_. One that is left out comes from a constructor or a list.
  Type sized(Type type) {
    const std::size_t end = after_sizes(at_);
    for (std::size_t at = at_ + 1; at < end; at = after(at)) {
      const Token size = peek(at + 1);
      const bool is_plain = size.kind == TokenKind::number && peek(at + 2) == "]";
      const std::optional<Constant> number = is_plain ? literal_value(size.text) : std::nullopt;
      const bool is_only_size = after(at_ + 1) == end && !(peek(end).is_name() && peek(end + 1) == "[");
      type.numbers *= number                        ? std::max(number->values[0], 1.0)
                      : size == "]" && is_only_size ? listed_at(end)
                                                    : kUnknownSize;
    }
    check(type.numbers, limits::kConstantNumbers, "the type is", "numbers");
    largest_ = std::max(largest_, type.numbers);
    return type;
  }

  // How many elements the constructor or the initialiser list after a declarator has, or 1 if there is none.
  [[nodiscard]] double listed_at(std::size_t at) const {
    if (peek(at).is_name() && peek(at + 1) == "=") ++at;
    if (peek(at) == "=" && peek(at + 1) == "{") ++at;
    if (peek(at) != "(" && peek(at) != "{") return 1;
    double count = 1;
    for (std::size_t inner = at + 1; inner < after(at); inner = after(inner)) count += peek(inner) == "," ? 1 : 0;
    return count;
  }

  void note_name(const Token& name) {
    Level& level = levels_.back();
    const Token before = previous();
    if (before == "." || before == "struct" || name == "struct" || precedes_expression(name)) return;
    if (peek(after_sizes(at_)).is_name()) {
      // Any other type, such as double, is refused only later.
      level.declared = sized(type_named(name.text).value_or(Type{kLargestBasicType}));
    } else if (level.declared && (before.is_name() || is_one_of(before.text, {",", "]", "}"}))) {
      add_variable(name, sized(*level.declared));
      if (peek(at_ + 1) == "(") level.declared.reset();
    } else if (const std::optional<Type> constructed = type_named(name.text)) {
      sized(*constructed);
    } else if ((peek(at_ + 1) == "==" || peek(at_ + 1) == "!=") && arrays_.contains(name.text)) {
      check(compared_ += arrays_[name.text], limits::kComparedNumbers, "the arrays and structs that are compared are",
            "numbers");
    }
  }

  void add_variable(const Token& name, const Type& type) {
    std::optional<Type>& holder = levels_.back().as_struct;
    if (!holder) {
      if (type.numbers > kLargestBasicType) {
        arrays_[name.text] = type.numbers;
      } else {
        arrays_.erase(name.text);
      }
      return;
    }
    *holder = {holder->numbers + type.numbers, holder->members + 1 + type.members,
               std::max(holder->depth, type.depth + 1)};
    check(holder->depth, limits::kStructDepth, "structs nest", "levels");
    check(holder->members, limits::kStructMembers, "the struct is", "members");
  }

  void open_bracket(const Token& bracket) {
    Level& level = levels_.emplace_back();
    if (bracket != "{" || (previous() != "struct" && previous(2) != "struct")) return;
    level.as_struct = Type{0};
    level.struct_name = previous().text;
  }

  void close_bracket() {
    const Level closed = levels_.back();
    levels_.pop_back();
    if (!closed.as_struct) return;
    // A struct in an inner scope may hide a larger one only for a while.
    if (!structs_.insert_or_assign(closed.struct_name, *closed.as_struct).second) {
      largest_ = kUnknownSize;
    }
    levels_.back().declared = sized(*closed.as_struct);
  }

  std::vector<Level> levels_{1};
  std::unordered_map<std::string_view, Type> structs_;
  std::unordered_map<std::string_view, double> arrays_;  // and structs: the numbers in the last variable of each name
  double largest_ = 1;
  double compared_ = 0;
};

}  // namespace

double largest_type(const Tokens& tokens) { return TypeSurvey(tokens).run(); }

}  // namespace fragplay::compiler
