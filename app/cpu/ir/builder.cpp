#include "cpu/ir/builder.h"

#include <algorithm>

#include "base/bytes.h"
#include "cpu/ir/algebra.h"
#include "cpu/ir/limits.h"

namespace fragplay::cpu {
namespace {

constexpr Value kEmptyBucket = ~Value{0};

}  // namespace

Builder::Builder(Evaluate evaluate) : evaluate_(evaluate), buckets_(1024, kEmptyBucket) {
  constant(0);
  constant(~0U);
}

Value Builder::op(Op op, Value a, Value b, Value c) {
  const bool all_known = bits(a) && bits(b) && bits(c);
  const auto folded = [&] {
    ++saved_;
    return constant(evaluate_(op, *bits(a), *bits(b), *bits(c)));
  };
  // A power is rewritten first, so that it does not matter whether its base is known.
  if (all_known && op != Op::pow) return folded();
  if (has(op, kCommutes)) {
    // One order for both spellings, with what varies least on the right.
    const auto rank = [this](Value value) { return std::pair(per_draw(value) + bits(value).has_value(), value); };
    if (rank(a) > rank(b)) std::swap(a, b);
  }
  if (const std::optional<Value> simpler = simplify_algebra(*this, op, a, b, c)) return *simpler;
  return all_known ? folded() : pure({op, {a, b, c}});
}

Value Builder::pure(const Instr& instr) {
  if (2 * filled_buckets_ > buckets_.size()) grow_buckets();
  Value& bucket = bucket_of(instr);
  if (bucket == kEmptyBucket) {
    ++filled_buckets_;
  } else if (facts_[bucket].reusable) {
    return bucket;
  }
  bucket = append(instr);
  facts_[bucket].reusable = true;
  if (!per_draw(bucket)) scoped_.push_back(bucket);
  return bucket;
}

Value Builder::append(const Instr& instr) {
  check_inlined_size(size());
  const bool same_everywhere = is_pure(instr.op) && instr.op != Op::pixel_x && instr.op != Op::pixel_y &&
                               std::ranges::all_of(instr.operands(), [this](Value arg) { return per_draw(arg); });
  program_.code.emplace_back(instr).line = line_;
  facts_.push_back({same_everywhere, false, static_cast<std::uint16_t>(same_everywhere ? 0 : open_loops_.size())});
  if (!same_everywhere && instr.op != Op::begin && instr.op != Op::end) cost_ += info(instr.op).cost;
  if (same_everywhere && is_arithmetic(instr.op)) ++saved_;
  return size() - 1;
}

void Builder::store_before(Value anchor, VariableId variable, Value value) {
  anchored_.emplace_back(anchor, append(Instr::store(variable, value)));
}

Value& Builder::bucket_of(const Instr& instr) {
  for (std::size_t probe = instr.hash();; ++probe) {
    Value& bucket = buckets_[probe & (buckets_.size() - 1)];
    if (bucket == kEmptyBucket || (bucket < size() && program_.code[bucket] == instr)) return bucket;
  }
}

void Builder::grow_buckets() {
  buckets_.assign(std::bit_ceil(4 * std::size_t{size()} + 1024), kEmptyBucket);
  filled_buckets_ = 0;
  for (Value value = 0; value < size(); ++value) {
    if (!facts_[value].reusable) continue;
    bucket_of(program_.code[value]) = value;
    ++filled_buckets_;
  }
}

VariableId Builder::add_variable(const Variable& variable) {
  program_.variables.push_back(variable);
  return static_cast<VariableId>(program_.variables.size() - 1);
}

std::uint32_t Builder::add_table(const std::vector<Value>& entries) {
  std::vector<std::vector<Value>>& tables = program_.tables;
  const std::size_t hash = std::hash<std::string_view>()(text_of(bytes_of(entries)));
  std::uint32_t& index = table_by_hash_[hash];
  if (index >= tables.size() || tables[index] != entries) {
    index = static_cast<std::uint32_t>(tables.size());
    tables.push_back(entries);
  }
  return index;
}

Value Builder::lookup(std::uint32_t table, Value index) {
  const std::vector<Value>& entries = program_.tables[table];
  if (const auto known = bits(index)) return entries[std::min<std::size_t>(*known, entries.size() - 1)];
  return pure(Instr::lookup(table, index));
}

Label Builder::begin() {
  const Label label = program_.label_count++;
  first_exit_.push_back(0);
  open_blocks_.push_back(label);
  append(Instr::begin(label));
  return label;
}

std::optional<Value> Builder::exit(Label label, Value condition) {
  if (condition == kZero) return std::nullopt;
  ExitTest test;
  if (program_.code[condition].op == Op::bit_not) {
    test.inverted = true;
    condition = program_.code[condition].args[0];
  }
  if (first_exit_[label] == 0) first_exit_[label] = size();
  return append(Instr::exit(label, {condition}, test));
}

void Builder::end(Label label) {
  open_blocks_.pop_back();
  if (first_exit_[label] != 0) forget_from(first_exit_[label]);
  append(Instr::end(label));
}

void Builder::loop() { open_loops_.push_back(append({Op::loop})); }

void Builder::repeat() {
  append({Op::repeat});
  forget_from(open_loops_.back());
  open_loops_.pop_back();
}

void Builder::forget_from(Value first) {
  for (; !scoped_.empty() && scoped_.back() >= first; scoped_.pop_back()) facts_[scoped_.back()].reusable = false;
}

std::optional<std::uint32_t> Builder::bits(Value value) const {
  const Instr& instr = program_.code[value];
  return instr.op == Op::constant ? std::optional(instr.bits()) : std::nullopt;
}

std::optional<float> Builder::number(Value value) const {
  const auto known = bits(value);
  return known ? std::optional(std::bit_cast<float>(*known)) : std::nullopt;
}

Builder::Mark Builder::mark() const {
  return {size(),
          cost_,
          saved_,
          program_.tables.size(),
          program_.variables.size(),
          open_blocks_.size(),
          open_loops_.size(),
          program_.label_count};
}

void Builder::roll_back(const Mark& mark) {
  forget_from(mark.size);
  while (!anchored_.empty() && anchored_.back().second >= mark.size) anchored_.pop_back();
  program_.code.resize(mark.size);
  program_.tables.resize(mark.tables);
  program_.variables.resize(mark.variables);
  program_.label_count = mark.labels;
  facts_.resize(mark.size);
  first_exit_.resize(mark.labels);
  open_blocks_.resize(mark.open_blocks);
  open_loops_.resize(mark.open_loops);
  for (const Label label : open_blocks_) {
    if (first_exit_[label] >= mark.size) first_exit_[label] = 0;
  }
  cost_ = mark.cost;
  saved_ = mark.saved;
}

IrProgram Builder::finish() && {
  std::vector<Value> order;
  order.reserve(size());
  for (Value value = 0; value < size(); ++value) {
    if (per_draw(value)) order.push_back(value);
  }
  const auto prologue_size = static_cast<Value>(order.size());

  std::vector<bool> is_anchored(size());
  for (const auto& [anchor, store] : anchored_) is_anchored[store] = true;
  std::ranges::sort(anchored_);
  auto next = anchored_.begin();
  for (Value value = 0; value < size(); ++value) {
    for (; next != anchored_.end() && next->first == value; ++next) order.push_back(next->second);
    if (!per_draw(value) && !is_anchored[value]) order.push_back(value);
  }
  IrProgram program = reorder(std::move(program_), order);
  program.prologue_size = prologue_size;
  return program;
}

}  // namespace fragplay::cpu
