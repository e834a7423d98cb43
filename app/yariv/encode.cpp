#include <algorithm>
#include <bit>
#include <span>
#include <unordered_set>

#include "base/error.h"
#include "spirv/instruction.h"
#include "yariv/forms.h"
#include "yariv/varint.h"
#include "yariv/yariv.h"

namespace fragplay::yariv {
namespace {

using Words = std::span<const std::uint32_t>;

Error not_spirv(const std::string& detail) {
  return {"", "is not a SPIR-V module: " + detail, "give a .spv file, such as glslangValidator -V writes"};
}

// Strings such as the format of a debugPrintf, without which the module would be invalid.
std::unordered_set<std::uint32_t> strings_in_use(const std::vector<spirv::Instruction>& instructions) {
  std::unordered_set<std::uint32_t> strings, used;
  for (const auto& [opcode, operands] : instructions) {
    if (opcode == spv::OpString && !operands.empty()) strings.insert(operands[0]);
    if (opcode != spv::OpExtInst || operands.size() < 4 || strings.empty()) continue;
    for (const std::uint32_t id : operands.subspan(4)) {
      if (strings.contains(id)) used.insert(id);
    }
  }
  return used;
}

bool is_debug_only(std::uint32_t opcode) {
  return opcode == spv::OpNop || opcode == spv::OpNoLine || (opcode >= spv::OpSourceContinued && opcode <= spv::OpLine);
}

// Whether the form can hold these operands without loss.
bool fits(const Form& form, Words operands, std::uint32_t threshold) {
  if (operands.size() < form.leading_count) return false;
  if (form.rest == Operand::none && operands.size() > form.leading_count) return false;
  std::uint32_t largest = 0;
  for (std::size_t i = 0; i < form.leading_count; ++i) {
    const Operand operand = form.leading[i];
    if (operand == Operand::repeat && operands[i] != operands[i - 1]) return false;
    if (operand == Operand::implied && operands[i] != form.implied) return false;
    const bool is_field = operand == Operand::two_bits || operand == Operand::three_bits;
    if (is_field && operands[i] >> field_bits(operand) != 0) return false;
    if (is_field || operand == Operand::word) largest = std::max(largest, operands[i]);
  }
  return largest >= threshold;
}

std::uint32_t choose_code(std::uint32_t opcode, Words operands) {
  if (opcode >= kTabledCodes) return opcode;
  if (kFormTable.has_shorthand[opcode]) {
    for (const Shorthand& shorthand : kFormTable.shorthands) {
      if (shorthand.opcode == opcode && fits(kFormTable.form(shorthand.code), operands, shorthand.threshold)) {
        return shorthand.code;
      }
    }
  }
  const std::uint32_t code = kFormTable.codes[opcode];
  return kFormTable.opcode(code) == opcode && fits(kFormTable.form(code), operands, 0) ? code : kEscapeCode;
}

std::uint32_t zigzag(std::uint32_t value) { return value << 1 ^ (0 - (value >> 31)); }

// Returns the anchor for the next instruction.
std::uint32_t write_instruction(Bytes& out, std::uint32_t opcode, Words operands, std::uint32_t base) {
  const std::uint32_t code = choose_code(opcode, operands);
  const Form& form = kFormTable.form(code);
  const auto length = static_cast<std::uint32_t>(operands.size() + 1);
  put_varint(out, code);
  if (code == kEscapeCode) {
    put_varint(out, length << spv::WordCountShift | opcode);
  } else if (form.rest != Operand::none) {
    put_varint(out, length - form.length_bias);
  }

  std::uint32_t anchor = base;
  std::uint32_t room = 0;  // for more fields in the last byte
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const std::uint32_t word = operands[i];
    switch (const Operand operand = form.operand(i)) {
      case Operand::plain: put_varint(out, word); break;
      case Operand::type: put_varint(out, word - 1); break;
      case Operand::anchor: anchor = word; [[fallthrough]];
      case Operand::delta: put_varint(out, zigzag(word - base)); break;
      case Operand::word:
        for (int shift = 0; shift < 32; shift += 8) out.push_back(static_cast<std::uint8_t>(word >> shift));
        break;
      case Operand::two_bits:
      case Operand::three_bits:
        if (room == 0) {
          out.push_back(0);
          room = 8 / field_bits(operand);
        }
        out.back() = static_cast<std::uint8_t>(out.back() << field_bits(operand) | word);
        --room;
        break;
      default: break;
    }
  }
  return anchor;
}

}  // namespace

Bytes encode(const Spirv& module, Strip strip) {
  check_module_size(4 * module.size());
  if (module.size() < spirv::kHeaderWords || module[0] != spv::MagicNumber) throw not_spirv("it lacks the header");
  if ((module[1] & 0xffff00ff) != 0x10000 || module[4] != 0) throw not_spirv("its version is unknown");
  Bytes out{static_cast<std::uint8_t>(module[1] >> 16), static_cast<std::uint8_t>(module[1] >> 8)};
  out.reserve(2 * module.size());
  put_varint(out, module[2]);
  put_varint(out, module[3]);

  const std::vector<spirv::Instruction> instructions = spirv::instructions_of(module);
  const auto kept_strings = strip == Strip::yes ? strings_in_use(instructions) : std::unordered_set<std::uint32_t>();
  std::uint32_t anchor = 1;
  for (const auto& [opcode, operands] : instructions) {
    const bool needed = opcode == spv::OpString && !operands.empty() && kept_strings.contains(operands[0]);
    if (strip == Strip::yes && is_debug_only(opcode) && !needed) continue;
    anchor = write_instruction(out, opcode, operands, anchor);
  }
  return out;
}

Spirv spirv_from_bytes(ByteView file) {
  check_module_size(file.size());
  if (file.size() < 4 * spirv::kHeaderWords) throw not_spirv("it lacks the header");
  Spirv module = words_of(file);
  if (module[0] == std::byteswap(spv::MagicNumber)) {
    for (std::uint32_t& word : module) word = std::byteswap(word);
  }
  if (module[0] != spv::MagicNumber) throw not_spirv("it lacks the header");
  if (file.size() % 4 != 0) throw not_spirv("it is cut short");
  return module;
}

}  // namespace fragplay::yariv
