#include "bundle/demo_model.h"

#include <algorithm>

#include "bundle/layout.h"
#include "bundle/mixing_coder.h"
#include "spirv/instruction.h"
#include "yariv/yariv.h"

// The models are part of the bundle format: any change to what they predict needs a new Coder.
namespace fragplay::bundle {
namespace {

constexpr std::uint32_t kModuleKey = 2 * kModuleField + 1;

// MixingCoder::number() takes two.
enum Mixer : std::uint8_t { kText, kOpcode, kOpcodeDigits, kLength, kLengthDigits, kKind, kValue, kValueDigits };

std::uint32_t hash_of(std::initializer_list<std::uint32_t> values) {
  std::uint32_t hash = 0;
  for (const std::uint32_t value : values) hash = mix_hash(hash, value);
  return hash;
}

// All that is not a module, as bytes predicted by the bytes before them.
class TextModel {
 public:
  explicit TextModel(MixingCoder& coder) : coder_(coder) {}

  std::uint8_t byte(std::uint8_t value) {
    MixingCoder::Contexts contexts{};
    for (std::uint32_t order = 0; order < 4; ++order) {
      contexts[2 * order] = hash_of({history_ & ((1U << 8 * order) - 1)});
      contexts[2 * order + 1] = hash_of({order == 0 ? history_ & 0xe0 : history_});
    }
    coder_.begin(contexts);
    history_ = history_ << 8 | coder_.bits(value, 8, kText);
    return static_cast<std::uint8_t>(history_);
  }

  std::uint32_t number(std::uint32_t value, std::uint32_t context) {
    coder_.begin({~context});
    return coder_.number(value, kLength);
  }

 private:
  MixingCoder& coder_;
  std::uint32_t history_ = 0;
};

// Ids are numbered in the order of their first mention, so most operands are the next id, one of the last few, or
// something that is mentioned often, such as a type or a constant. The contexts learn which suits each place in each
// instruction, so no table of operands is needed.
class InstructionModel {
 public:
  explicit InstructionModel(MixingCoder& coder) : coder_(coder) {}

  // Zero ends the module.
  std::uint32_t first_word(std::uint32_t word) {
    before_ = {so_far_, before_[0]};
    const auto [last, second, third, fourth] = opcodes_;
    coder_.begin({1, hash_of({last}), hash_of({last, second}), hash_of({last, second, third, fourth}), before_[0],
                  hash_of({before_[0], before_[1]}), hash_of({last, type_, unused_ & 7}),
                  hash_of({last, symbols_[0], second})});
    const std::uint32_t opcode = coder_.number(word & 0xffff, kOpcode) & 0xffff;
    word = coder_.number(word >> 16, kLength) << 16 | opcode;
    opcodes_ = {word, last, second, third};
    last_type_ = type_;
    type_ = symbols_[0] = symbols_[1] = 0;
    so_far_ = word;
    return word;
  }

  std::uint32_t operand(std::uint32_t word, std::uint32_t index) {
    const std::uint32_t place = hash_of({opcodes_[0], std::min(index, 6U)});
    coder_.begin({place, hash_of({place, symbols_[0]}), hash_of({so_far_, 1}), hash_of({so_far_, before_[0]}),
                  hash_of({place, opcodes_[1], last_type_, type_}),
                  hash_of({place, unused_ & 31, symbols_[0] < kFar ? symbols_[0] : kFar}),
                  hash_of({type_, std::min(index, 2U)}), hash_of({so_far_, opcodes_[1], opcodes_[2]})});
    std::uint32_t symbol = 0;
    if (coder_.bit(word == newest_ + 1, kKind)) {
      word = ++newest_;
      unused_ = unused_ << 1 | 1;
    } else if (coder_.bit(index > 0 && word <= newest_ && newest_ - word < kRecent, kKind)) {
      const std::uint32_t age = coder_.bits(newest_ - word, kRecentBits, kKind);
      word = newest_ - age;
      unused_ &= ~(1U << age);
      symbol = 1 + age;
    } else {
      word = coder_.number(word, kValue);
      symbol = kFar + word;
    }
    if (index == 0) type_ = symbol;
    symbols_ = {symbol, symbols_[0]};
    so_far_ = mix_hash(so_far_, symbol);
    return word;
  }

 private:
  static constexpr int kRecentBits = 4;
  static constexpr std::uint32_t kRecent = 1 << kRecentBits;
  static constexpr std::uint32_t kFar = 1 + kRecent;

  MixingCoder& coder_;
  std::uint32_t newest_ = 0;
  std::uint32_t unused_ = 0;                // a bit for each recent id that has not been mentioned again
  std::array<std::uint32_t, 4> opcodes_{};  // first words, latest first
  std::array<std::uint32_t, 2> symbols_{};  // how the last operands were coded
  std::array<std::uint32_t, 2> before_{};   // hashes of the last instructions
  std::uint32_t so_far_ = 0;                // and of this one
  std::uint32_t type_ = 0, last_type_ = 0;  // the first operands of this instruction and the last
};

// When decoding, `given` is empty. `most_words` stops damaged input.
Spirv code_module(MixingCoder& coder, const Spirv& given, std::size_t most_words) {
  Spirv coded;
  const auto next = [&] { return coded.size() < given.size() ? given[coded.size()] : 0; };
  TextModel header(coder);
  for (std::uint32_t i = 0; i < spirv::kHeaderWords; ++i) coded.push_back(header.number(next(), 1000 + i));
  InstructionModel model(coder);
  while (const std::uint32_t first = model.first_word(next())) {
    const std::uint32_t length = first >> 16;
    if (length == 0 || coded.size() + length > most_words) malformed();
    coded.push_back(first);
    for (std::uint32_t i = 0; i + 1 < length; ++i) coded.push_back(model.operand(next(), i));
  }
  return coded;
}

// Codes each field, and returns the record. When decoding, `given` is empty.
Bytes code_record(MixingCoder& coder, ByteView given, std::size_t record_bytes) {
  TextModel text(coder);
  Bytes record;
  for (ByteReader in(given); record.size() < record_bytes;) {
    const std::size_t room = record_bytes - record.size();
    const std::uint32_t key = text.number(given.empty() ? 0 : in.varint(), 0);
    std::uint32_t value = given.empty() ? 0 : in.varint();
    const ByteView given_bytes = in.bytes(key % 2 == 1 ? value : 0);
    Bytes bytes;
    if (key == kModuleKey) {
      const Spirv module = code_module(coder, given.empty() ? Spirv() : yariv::decode(given_bytes), 2 * room);
      bytes = yariv::encode(module, yariv::Strip::no);
      value = static_cast<std::uint32_t>(bytes.size());
    } else if (key % 2 == 0) {  // a number
      value = text.number(value, key);
    } else {  // bytes, after their count
      value = text.number(value, key);
      if (value > room) malformed();
      for (std::size_t i = 0; i < value; ++i) bytes.push_back(text.byte(given.empty() ? 0 : given_bytes[i]));
    }
    yariv::put_varint(record, key);
    yariv::put_varint(record, value);
    record.insert(record.end(), bytes.begin(), bytes.end());
  }
  return record;
}

}  // namespace

Bytes encode_modelled(ByteView record) {
  MixingCoder coder(record.size());
  code_record(coder, record, record.size());
  return coder.finish();
}

Bytes decode_modelled(ByteView coded, std::size_t record_bytes) {
  if (record_bytes > kMostModelledBytes) malformed();
  MixingCoder coder(record_bytes, coded);
  Bytes record = code_record(coder, {}, record_bytes);
  if (record.size() != record_bytes) malformed();
  return record;
}

}  // namespace fragplay::bundle
