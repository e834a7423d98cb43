#include "bundle/bundle.h"

#include <gmock/gmock.h>

#include <random>

#include "base/error.h"
#include "base/files.h"
#include "bundle/coder.h"
#include "support/process.h"
#include "support/regex.h"
#include "yariv/varint.h"
#include "yariv/yariv.h"

namespace fragplay::bundle {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* kVersion1 = TEST_DATA_DIR "/version-1.fplay";

Spirv golden_module() { return yariv::decode(read_file(TEST_DATA_DIR "/../yariv/golden/rings.stripped.yariv")); }

// What version-1.fplay holds: every field, and every value of every enumeration.
std::vector<Demo> version_1_demos() {
  const Bytes shared(300, 7);
  Scene full{
      .credits = {"Ré \x1b[31m\"all\"", "Author", "Two\nlines", "https://example.org/"},
      .window = {Size{640, 360}, true, 12.5, true},
      .passes = {{PassKind::buffer, "Trail", 1, {{InputKind::buffer, 1, {Filter::nearest, Wrap::clamp}}}},
                 {PassKind::cubemap, "Sky", 0, {{}, {InputKind::cube_buffer, 0, {Filter::mipmap, Wrap::repeat}}}},
                 {PassKind::image,
                  "Image",
                  0,
                  {{InputKind::media, 6, {Filter::linear, Wrap::mirror}, true}, {InputKind::keyboard}}},
                 {PassKind::sound, "Sound"}},
      .buffers = {{"Unused"}, {"Trail", Size{300, 1}}},
      .media =
          {{MediaKind::image, {"a.png"}, true, MediaState::file, {shared}},
           {MediaKind::cubemap, {"0", "1", "2", "3", "4", "5"}, false, MediaState::file, {{0}, {1}, {2}, {3}, {}, {0}}},
           {MediaKind::volume, {"v.bin"}, false, MediaState::stand_in},
           {MediaKind::music, {"m.ogg"}, false, MediaState::file, {{9, 8}}},
           {MediaKind::microphone, {}, false, MediaState::blank},
           {MediaKind::video, {"v.webm"}, false, MediaState::blank},
           {MediaKind::webcam, {}, false, MediaState::blank}},
      .parameters = {{"speed", Parameter::Kind::real, 1, {0.5}, {-1}, {2}, 0.25},
                     {"count", Parameter::Kind::integer, 2, {3, 4}},
                     {"tint", Parameter::Kind::colour, 4, {1, 0, 0.5, 1}}}};
  Scene least{.passes = {{}}, .media = {{MediaKind::image, {"b.png"}, false, MediaState::file, {shared}}}};
  return {{full, std::vector(4, golden_module())},
          {least, {yariv::spirv_from_bytes(read_file(TEST_DATA_DIR "/version-1-compact-ids.spv"))}}};
}

std::vector<Demo> read_all(const Bytes& file) {
  const Reader reader(file, "x.fplay");
  std::vector<Demo> demos;
  demos.reserve(reader.entries().size());
  for (std::size_t i = 0; i < reader.entries().size(); ++i) demos.push_back(reader.demo(i));
  return demos;
}

auto reading(const Bytes& file) {
  return [file] { read_all(file); };
}

Bytes joined(const std::vector<Bytes>& parts) {
  Bytes whole;
  for (const Bytes& part : parts) whole.insert(whole.end(), part.begin(), part.end());
  return whole;
}

Bytes varint(std::size_t value) {
  Bytes bytes;
  yariv::put_varint(bytes, static_cast<std::uint32_t>(value));
  return bytes;
}
Bytes number_field(int field, std::size_t value) { return joined({varint(2 * field), varint(value)}); }
Bytes bytes_field(int field, const Bytes& value) {
  return joined({varint(2 * field + 1), varint(value.size()), value});
}

Bytes sealed(Bytes file) {
  const std::uint32_t checksum = checksum_of(file);
  for (int shift = 0; shift < 32; shift += 8) file.push_back(static_cast<std::uint8_t>(checksum >> shift));
  return file;
}

// A bundle of one stored Image pass, made as docs/bundle.md says, with further fields in its records.
Bytes by_the_manual(const Bytes& in_demo = {}, const Bytes& in_index = {}, std::uint8_t version = 1) {
  const Bytes demo = joined({bytes_field(7, number_field(1, 2)), bytes_field(11, {1, 0, 0, 1}), in_demo});
  const Bytes index = joined({bytes_field(1, joined({number_field(2, demo.size()), number_field(3, demo.size())})),
                              bytes_field(2, {}), in_index});
  return sealed(joined({{'F', 'P', 'L', 'Y', version}, varint(index.size()), varint(demo.size()), index, demo}));
}

TEST(Bundle, AVersion1FileStillOpensWhole) {
  EXPECT_TRUE(read_all(read_file(kVersion1)) == version_1_demos());
  const Reader reader(read_file(kVersion1), "");
  for (const Coder coder : {Coder::stored, Coder::lzma2, Coder::modelled}) {
    EXPECT_THAT(reader.blocks(), testing::Contains(testing::Field(&Block::coder, coder)));
  }
}

TEST(Bundle, RoundTripsALargeDemoAndALargeFile) {
  std::vector<Demo> demos = version_1_demos();
  demos[0].scene.credits.description.assign(200'000, 'x');
  demos[0].scene.media[0].files[0].assign(3'000'000, 7);
  EXPECT_TRUE(read_all(write(demos)) == demos);
}

TEST(Bundle, RoundTripsEveryFieldAndStoresASharedFileOnce) {
  const Bytes file = write(version_1_demos());
  EXPECT_TRUE(read_all(file) == version_1_demos());
  const Reader reader(file, "");
  EXPECT_EQ(reader.breakdown(0).media_blocks[0], reader.breakdown(1).media_blocks[0]);
  EXPECT_EQ(reader.entries()[0].author, "Author");
}

TEST(Bundle, RoundTripsRandomDemos) {
  std::mt19937 random(3);
  const auto below = [&](int count) { return static_cast<int>(random() % count); };
  const auto noise = [&](int most) {
    Bytes bytes(below(most));
    const int variety = 1 + below(256);
    for (std::uint8_t& byte : bytes) byte = below(variety);
    return bytes;
  };
  const auto text = [&] { return std::string(text_of(noise(200))); };
  for (int trial = 0; trial < 30; ++trial) {
    std::vector<Demo> demos(1 + below(3));
    for (auto& [scene, modules, show, source] : demos) {
      scene = {.credits = {text(), text(), text(), text()},
               .passes = {{}},
               .buffers = {{text(), Size{1 + below(16384), 1}}}};
      for (int i = below(4); i >= 0; --i)
        scene.media.push_back({MediaKind::image, {text()}, i == 1, MediaState::file, {noise(9000)}});
      for (int i = below(4); i > 0; --i) scene.passes.push_back({PassKind::buffer, text()});
      for (Pass& pass : scene.passes) {
        pass.channels.resize(below(kMaxChannels + 1));
        for (Channel& channel : pass.channels)
          channel = {InputKind(below(5)), 0, {Filter(below(3)), Wrap(below(3))}, below(2) == 1};
        Spirv& module = modules.emplace_back(Spirv{0x07230203, 0x10000, 0, 99, 0});
        for (int i = below(200); i > 0; --i) {
          const int operands = below(9);
          module.push_back((operands + 1) << 16 | (9 + below(300)));
          for (int k = 0; k < operands; ++k) module.push_back(random() >> below(32));
        }
      }
    }
    ASSERT_TRUE(read_all(write(demos)) == demos) << "trial " << trial;
  }
}

TEST(Bundle, EveryCutAndEveryAlteredByteIsRefused) {
  const Bytes whole = read_file(kVersion1);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    ASSERT_THAT(reading(Bytes(whole.data(), whole.data() + at)),
                ThrowsMessage<Error>(HasSubstr(at < 4 ? "x.fplay: is not" : "x.fplay: is cut short")));
    Bytes altered = whole;
    altered[at] ^= 1 << at % 8;
    ASSERT_THAT(reading(altered), ThrowsMessage<Error>(HasSubstr(at < 10 ? "x.fplay: is" : "checksum"))) << at;
  }
}

TEST(Bundle, DamageUnderAGoodChecksumIsRefusedOrGivesAConsistentDemo) {
  std::mt19937 random(4);
  const Bytes media = bytes_field(9, joined({number_field(2, 1), bytes_field(4, {'a'}), number_field(5, 0)}));
  const Bytes pass =
      joined({bytes_field(7, bytes_field(4, number_field(1, 1))), bytes_field(8, {}), bytes_field(11, {1, 0, 0, 1})});
  int accepted = 0;
  for (const Bytes& whole : {read_file(kVersion1), by_the_manual(joined({media, pass}))}) {
    for (int trial = 0; trial < 400; ++trial) {
      Bytes file(whole.begin(), whole.end() - 4);
      file[random() % file.size()] = random() % (trial % 2 ? 256 : 12);
      std::vector<Demo> demos;
      try {
        demos = read_all(sealed(file));
      } catch (const Error&) {
        continue;
      }
      if (++accepted % 8 != 0) continue;
      ASSERT_NO_THROW((void)write(demos)) << "trial " << trial;
    }
  }
  EXPECT_GT(accepted, 20);
}

TEST(Bundle, LaterAdditionsAreSkippedOrRefusedAsTheirNumbersSay) {
  const std::vector<Demo> plain = read_all(by_the_manual());
  EXPECT_TRUE(read_all(by_the_manual(bytes_field(32, {1, 2}), number_field(900, 5))) == plain);
  for (const Bytes& file : {by_the_manual(number_field(31, 1)), by_the_manual({}, {}, 2),
                            by_the_manual({}, bytes_field(1, number_field(1, 3)))}) {
    EXPECT_THAT(reading(file), ThrowsMessage<Error>(HasSubstr("a later fragplay")));
  }
}

TEST(Bundle, LimitsAreNamedBeforeAnythingIsUnpacked) {
  const auto claim = [](std::size_t bytes) {
    return bytes_field(1, joined({number_field(1, 1), number_field(3, bytes)}));
  };
  EXPECT_THAT(reading(by_the_manual({}, claim(4'000'000'000))), ThrowsMessage<Error>(HasSubstr("512 MiB")));
  const Bytes names_block_1 = bytes_field(9, number_field(5, 1));
  EXPECT_THAT(reading(by_the_manual(joined({names_block_1, names_block_1}), claim(300 << 20))),
              ThrowsMessage<Error>(HasSubstr("512 MiB")));
  EXPECT_THAT(reading(by_the_manual(joined(std::vector(64, bytes_field(7, {}))))),
              ThrowsMessage<Error>(HasSubstr("64 passes")));
  EXPECT_THAT(reading(by_the_manual(joined(std::vector(65, bytes_field(8, {}))))),
              ThrowsMessage<Error>(HasSubstr("64 buffers")));
}

TEST(Bundle, ASmallOneCannotAskForEndlessWork) {
  const Bytes second_entry_of_block_0 = bytes_field(2, {});
  EXPECT_THAT(reading(by_the_manual({}, second_entry_of_block_0)), ThrowsMessage<Error>(HasSubstr("well-formed")));

  const Bytes media_in_block_1 =
      bytes_field(9, joined({number_field(2, 1), bytes_field(4, {'a'}), number_field(5, 1)}));
  const auto empty_block = [](Coder coder) { return bytes_field(1, number_field(1, static_cast<std::size_t>(coder))); };
  EXPECT_NO_THROW(read_all(by_the_manual(media_in_block_1, empty_block(Coder::stored))));
  EXPECT_THAT(reading(by_the_manual(media_in_block_1, empty_block(Coder::modelled))),
              ThrowsMessage<Error>(HasSubstr("well-formed")));
}

TEST(Bundle, AnInconsistentDemoIsNotWritten) {
  std::vector<Demo> demos = version_1_demos();
  demos[0].scene.passes[0].channels[0].index = 2;
  EXPECT_THAT([&] { (void)write(demos); }, ThrowsMessage<Error>(HasSubstr("names no buffer")));
}

TEST(Bundle, IsFoundAtTheEndOfAProgram) {
  const Bytes file = read_file(kVersion1);
  const Bytes program(1000, 0x7f);
  EXPECT_FALSE(is_bundle(program));
  EXPECT_TRUE(read_all(joined({program, file, program_trailer(file)})) == version_1_demos());
}

TEST(InfoCommand, ShowsWhereTheBytesGoAndKeepsTitlesAsText) {
  const test::Outcome text = test::run_fragplay({"info", kVersion1});
  EXPECT_THAT(text.out, HasSubstr(std::to_string(read_file(kVersion1).size()) + " bytes, format version 1, 2 demos"));
  EXPECT_THAT(text.out, HasSubstr("1. Ré ?[31m\"all\", by Author"));
  EXPECT_THAT(text.out, test::has_match("Trail \\(SPIR-V\\) +[0-9]+ +1184\n"));
  EXPECT_THAT(text.out, test::has_match("m.ogg \\(music file\\) +2 +2\n"));
  EXPECT_THAT(test::run_fragplay({"info", "--json", kVersion1}).out,
              HasSubstr(R"("title": "R\u00e9 \u001b[31m\"all\"")"));
  EXPECT_EQ(test::run_fragplay({"info", TEST_DATA_DIR "/bundle_test.cpp"}).status, 1);
}

}  // namespace
}  // namespace fragplay::bundle
