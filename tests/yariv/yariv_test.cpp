#include "yariv/yariv.h"

#include <gmock/gmock.h>

#include <bit>
#include <random>
#include <spirv/unified1/spirv.hpp>

#include "base/error.h"
#include "base/files.h"
#include "support/process.h"

namespace fragplay::yariv {
namespace {

using testing::HasSubstr;

std::string golden_path(const std::string& name) { return TEST_DATA_DIR "/golden/" + name; }
Bytes golden(const std::string& name) { return read_file(golden_path(name)); }

// Each instruction is its opcode, then its operands.
Spirv module_of(const std::vector<Spirv>& instructions) {
  Spirv module{spv::MagicNumber, 0x10000, 7, 100, 0};
  for (const Spirv& instruction : instructions) {
    module.push_back(static_cast<std::uint32_t>(instruction.size()) << 16 | instruction[0]);
    module.insert(module.end(), instruction.begin() + 1, instruction.end());
  }
  return module;
}

TEST(Yariv, MatchesTheReferenceByteForByte) {
  for (const std::string name : {"rings", "rings-optimised"}) {
    const Spirv module = spirv_from_bytes(golden(name + ".spv"));
    EXPECT_EQ(encode(module, Strip::no), golden(name + ".yariv"));
    EXPECT_EQ(encode(module, Strip::yes), golden(name + ".stripped.yariv"));
    EXPECT_EQ(decode(golden(name + ".yariv")), module);
    EXPECT_EQ(encode(decode(golden(name + ".stripped.yariv")), Strip::no), golden(name + ".stripped.yariv"));
  }
}

TEST(Yariv, EscapesWhatTheFormsCannotHold) {
  for (const Spirv& instruction : std::vector<Spirv>{
           {spv::OpLoopMerge, 20, 21, spv::LoopControlDependencyLengthMask, 4},
           {spv::OpLoad, 2, 30, 29, spv::MemoryAccessAlignedMask, 16},
           {spv::OpStore, 29, 30, spv::MemoryAccessAlignedMask, 16},
           {spv::OpConstant, 2, 31, 1, 2, 3, 4},
           {511, 1, 2},  // the number of a shorthand
           {spv::OpName},
       }) {
    const Spirv module = module_of({{spv::OpLabel, 19}, instruction, {spv::OpBranch, 20}});
    EXPECT_EQ(decode(encode(module, Strip::no)), module) << "opcode " << instruction[0];
  }
}

TEST(Yariv, StrippingKeepsAStringThatIsStillUsed) {
  const Spirv format{spv::OpString, 5, 0x6625};
  const Spirv print{spv::OpExtInst, 2, 9, 1, 1, 5, 8};
  const Spirv module =
      module_of({{spv::OpString, 4, 0x61}, format, {spv::OpName, 8, 0x78}, {spv::OpLine, 4, 1, 1}, print});
  EXPECT_EQ(decode(encode(module, Strip::yes)), module_of({format, print}));
}

TEST(Yariv, RoundTripsEveryOpcodeAtEveryLength) {
  std::mt19937 random(1);
  for (const std::uint32_t ceiling : {2U, 4U, 8U, 40U, 300U, ~0U}) {
    std::vector<Spirv> instructions;
    for (std::uint32_t opcode = 0; opcode < 540; ++opcode) {
      for (std::size_t length = 1; length <= 11; ++length) {
        Spirv& instruction = instructions.emplace_back(length);
        for (std::uint32_t& word : instruction) word = random() % ceiling;
        instruction[0] = opcode < 535 ? opcode : 0xffff - opcode % 535;
      }
    }
    const Spirv module = module_of(instructions);
    ASSERT_TRUE(decode(encode(module, Strip::no)) == module) << "operands below " << ceiling;
  }
}

TEST(Yariv, ACutFileIsRefusedOrGivesTheStartOfTheModule) {
  const Bytes whole = golden("rings.stripped.yariv");
  const Spirv module = decode(whole);
  std::size_t refused = 0;
  for (std::size_t length = 0; length < whole.size(); ++length) {
    try {
      const Spirv start = decode(Bytes(whole.data(), whole.data() + length));
      ASSERT_TRUE(start.size() < module.size() && std::equal(start.begin(), start.end(), module.begin()));
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, whole.size() / 2);
}

TEST(Yariv, ADamagedFileIsRefusedOrGivesWholeInstructions) {
  std::mt19937 random(2);
  const Bytes whole = golden("rings-optimised.yariv");
  for (int trial = 0; trial < 3000; ++trial) {
    Bytes bytes = whole;
    for (int hit = 0; hit <= trial % 4; ++hit) bytes[random() % bytes.size()] = static_cast<std::uint8_t>(random());
    Spirv module;
    try {
      module = decode(bytes);
    } catch (const Error&) {
      continue;
    }
    ASSERT_TRUE(decode(encode(module, Strip::no)) == module) << "trial " << trial;
  }
}

TEST(Yariv, RefusesEndlessVarintsAndImpossibleLengths) {
  EXPECT_THROW((void)decode(Bytes{1, 0, 0, 9, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0}), Error);
  EXPECT_THROW((void)decode(Bytes{1, 0, 0, 9, spv::OpTypeStruct, 0xff, 0xff, 0x03, 1}), Error);
  EXPECT_THROW((void)decode(Bytes{1, 0, 0, 9, 0x80, 0x80, 0x04, 0}), Error);
  EXPECT_THROW((void)encode({spv::MagicNumber, 0x10000, 0, 1, 0, spv::OpReturn}, Strip::no), Error);
}

TEST(Yariv, ReadsSpirvOfEitherByteOrder) {
  const Spirv module = spirv_from_bytes(golden("rings.spv"));
  Spirv swapped = module;
  for (std::uint32_t& word : swapped) word = std::byteswap(word);
  EXPECT_EQ(spirv_from_bytes(bytes_of(swapped)), module);
}

TEST(YarivCommand, EncodesAndDecodes) {
  const test::Scratch scratch;
  ASSERT_EQ(test::run_fragplay({"yariv", "encode", "--strip", golden_path("rings.spv"), scratch.path("a")}).status, 0);
  EXPECT_EQ(read_file(scratch.path("a")), golden("rings.stripped.yariv"));
  ASSERT_EQ(test::run_fragplay({"yariv", "decode", golden_path("rings.yariv"), scratch.path("b")}).status, 0);
  EXPECT_EQ(read_file(scratch.path("b")), golden("rings.spv"));
}

TEST(YarivCommand, BadInputLeavesTheOutputAsItWas) {
  const test::Scratch scratch;
  const std::string output = scratch.write("out", "kept");
  for (const char* direction : {"encode", "decode"}) {
    const test::Outcome outcome = test::run_fragplay({"yariv", direction, golden_path("rings.frag"), output});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("rings.frag: is "));
    EXPECT_EQ(scratch.read("out"), "kept");
  }
  EXPECT_EQ(test::run_fragplay({"yariv"}).status, 2);
}

}  // namespace
}  // namespace fragplay::yariv
