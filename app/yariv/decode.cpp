#include <algorithm>
#include <cstring>

#include "base/error.h"
#include "base/limits.h"
#include "spirv/instruction.h"
#include "yariv/forms.h"
#include "yariv/varint.h"
#include "yariv/yariv.h"

namespace fragplay::yariv {
namespace {

[[noreturn]] void damaged() {
  throw Error("", "is cut short, damaged or not a yariv module", "copy it again, or encode it anew from its SPIR-V");
}

using Input = ByteReader<damaged>;

constexpr std::size_t kMostWordsPerByte = 2;  // the densest form, a swizzle of four, has nine words in five bytes

std::uint32_t unzigzag(std::uint32_t value) { return value >> 1 ^ (0 - (value & 1)); }

// Fills the words after the first, and returns the anchor for the next instruction.
[[gnu::always_inline]] inline std::uint32_t read_operands(Input& in, const Form& form, std::uint32_t base,
                                                          std::uint32_t* words, std::uint32_t count) {
  std::uint32_t anchor = base;
  for (std::uint32_t i = 0; i < count; ++i) {
    const Operand operand = form.operand(i);
    if (operand == Operand::delta) {
      words[i] = base + unzigzag(in.varint());
    } else if (operand == Operand::plain) {
      words[i] = in.varint();
    } else if (operand == Operand::type) {  // always followed by the anchor
      words[i] = in.varint() + 1;
      words[++i] = anchor = base + unzigzag(in.varint());
    } else if (operand == Operand::anchor) {
      words[i] = anchor = base + unzigzag(in.varint());
    } else if (operand == Operand::implied) {
      words[i] = form.implied;
    } else if (operand == Operand::word) {
      std::memcpy(&words[i], in.bytes(4).data(), 4);
    } else if (operand == Operand::repeat) {
      words[i] = words[i - 1];
    } else {
      const std::uint32_t bits = field_bits(operand);
      const std::uint32_t fields = std::min(8 / bits, count - i);
      std::uint32_t packed = in.byte();
      for (std::uint32_t field = fields; field-- > 0; packed >>= bits) words[i + field] = packed & ((1 << bits) - 1);
      i += fields - 1;
    }
  }
  return anchor;
}

}  // namespace

void check_module_size(std::size_t bytes) {
  if (bytes <= limits::kModuleBytes) return;
  throw Error("", "is past the limit of " + std::to_string(limits::kModuleBytes / limits::kMiB) + " MiB of SPIR-V",
              "move large tables into textures");
}

Spirv decode(ByteView encoded) {
  Input in(encoded);
  const std::uint32_t major = in.byte();
  const std::uint32_t minor = in.byte();
  if (major != 1) damaged();
  Spirv module{spv::MagicNumber, major << 16 | minor << 8, in.varint(), in.varint(), 0};
  module.resize(std::min(spirv::kHeaderWords + kMostWordsPerByte * in.left(), limits::kModuleBytes / 4));

  std::size_t filled = spirv::kHeaderWords;
  for (std::uint32_t anchor = 1; in.left() > 0;) {
    const std::uint32_t code = in.varint();
    const Form& form = kFormTable.form(code);
    std::uint32_t opcode = kFormTable.opcode(code);
    std::uint32_t length = form.leading_count + 1;
    if (code == kEscapeCode) {
      const std::uint32_t first_word = in.varint();
      opcode = first_word & spv::OpCodeMask;
      length = first_word >> spv::WordCountShift;
    } else if (form.rest != Operand::none) {
      length = in.varint() + form.length_bias;
    }
    if (length <= form.leading_count || (length | opcode) > 0xffff) damaged();
    if (length > module.size() - filled) {
      check_module_size(4 * (filled + length));
      damaged();
    }
    module[filled] = length << spv::WordCountShift | opcode;
    anchor = read_operands(in, form, anchor, module.data() + filled + 1, length - 1);
    filled += length;
  }
  module.resize(filled);
  return module;
}

}  // namespace fragplay::yariv
