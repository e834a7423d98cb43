#include "compiler/lift_tables.h"

#include <fmt/format.h>

#include <bit>

#include "compiler/constant.h"
#include "compiler/declarations.h"
#include "compiler/token_copier.h"
#include "spirv/passes/fill_placeholders.h"

namespace fragplay::compiler {
namespace {

constexpr std::size_t kFewestLiftedTokens = 512;

class TableLifter : TokenCopier {
 public:
  TableLifter(const Tokens& tokens, Spellings& spellings) : TokenCopier(tokens), spellings_(spellings) {}

  LiftedTables run() {
    while (!at_end()) {
      if (peek(at_ + 1) != "[" || !lift_constructor()) copy_until(at_ + 1);
    }
    lifted_.tokens = std::move(result_);
    return std::move(lifted_);
  }

 private:
  // TYPE[SIZE](ELEMENT, ...), where the size may be left out.
  bool lift_constructor() {
    const std::optional<BasicType> type = basic_type(peek(at_).text);
    const std::size_t open = after(at_ + 1);
    if (!type || type->scalar == Scalar::truth || peek(open) != "(" || after(open) - open < kFewestLiftedTokens)
      return false;
    scalars_.clear();
    next_ = open;
    if (!read_list([&] { return read_element(*type); })) return false;
    const std::string count = std::to_string(scalars_.size() / type->components);
    if (open != at_ + 3 && (open != at_ + 4 || peek(at_ + 2) != count)) return false;

    const std::string name = fmt::format("{}{}", spirv::kTablePlaceholder, lifted_.scalars.size());
    lifted_.declarations += fmt::format("{} {}[{}];\n", peek(at_).text, name, count);
    lifted_.scalars.push_back(scalars_);
    drop_const_before();
    add(spellings_.keep(name), TokenKind::name);
    at_ = next_;
    return true;
  }

  // Of `const TYPE NAME[SIZE] =` and its kin. glslang would else have to be asked twice.
  void drop_const_before() {
    constexpr std::size_t kLongestDeclarator = 7;
    if (result_.empty() || result_.back() != "=") return;
    const auto last = result_.rbegin() + static_cast<std::ptrdiff_t>(std::min(kLongestDeclarator, result_.size()));
    const auto found = std::find_if(result_.rbegin(), last,
                                    [](const Token& token) { return token == "const" || starts_statement(token); });
    if (found != last && *found == "const") result_.erase(std::prev(found.base()));
  }

  bool take(std::string_view text) {
    if (peek(next_) != text) return false;
    ++next_;
    return true;
  }

  template <class ReadItem>
  bool read_list(const ReadItem& read_item) {
    if (!take("(")) return false;
    do {
      if (!read_item()) return false;
    } while (take(","));
    return take(")");
  }

  bool read_element(BasicType type) {
    if (type.components == 1) return read_number(type.scalar);
    const std::size_t start = scalars_.size();
    if (basic_type(peek(next_++).text) != type || !read_list([&] { return read_number(type.scalar); })) return false;
    if (scalars_.size() == start + 1 && !type.is_matrix) scalars_.resize(start + type.components, scalars_.back());
    return scalars_.size() == start + type.components;
  }

  bool read_number(Scalar scalar) {
    const bool bracketed = take("(");
    const bool negative = !take("+") && take("-");
    const Token number = peek(next_++);
    std::optional<Constant> value = number.kind == TokenKind::number ? literal_value(number.text) : std::nullopt;
    if (value && negative) value = negated(*value);
    if (!value || (bracketed && !take(")"))) return false;
    if (scalar == Scalar::real) {
      scalars_.push_back(std::bit_cast<std::uint32_t>(static_cast<float>(value->values[0])));
    } else {
      if (value->type.scalar == Scalar::real) return false;
      scalars_.push_back(static_cast<std::uint32_t>(static_cast<std::int64_t>(value->values[0])));
    }
    return true;
  }

  Spellings& spellings_;
  LiftedTables lifted_;
  std::size_t next_ = 0;  // how far the constructor at at_ has been read
  spirv::Words scalars_;
};

}  // namespace

LiftedTables lift_tables(const Tokens& tokens, Spellings& spellings) { return TableLifter(tokens, spellings).run(); }

}  // namespace fragplay::compiler
