#include "sources/tuning.h"

#include <gmock/gmock.h>

#include "sources/readers.h"
#include "support/pixels.h"

namespace fragplay::sources {
namespace {

constexpr const char* kShowsTwo = "void mainImage(out vec4 o, vec2 p) { o = vec4(speed, tint); }";

class SaveTuning : public testing::Test {
 protected:
  // What the file holds afterwards, with a mark in front if it was refused.
  std::string saved(const std::string& name, const std::string& text, const Tuning& tuning) {
    const std::string path = folder_.write(name, text);
    const bool is_saved = save_tuning(path, {}, tuning);
    return (is_saved ? "" : "refused: ") + folder_.read(name);
  }

  test::Scratch folder_;
  Tuning two_{.values = {{"speed", {2}}, {"tint", {0.25, 1, 0}}}};
};

TEST_F(SaveTuning, DirectivesKeepAllElseAsItWasSaved) {
  const auto file = [](const std::string& speed, const std::string& tint) {
    return "\xef\xbb\xbf// caf\xe9\r\n// #iUniform float speed = 9.\r\n#iUniform float speed" + speed +
           "  in { 0., 5. } // speed = 1\r\n#iUniform color3 tint = " + tint + " step .1\r\n" + kShowsTwo;
  };
  EXPECT_EQ(saved("a.glsl", file("", "color3(1, 1, 1)"), two_), file(" = 2.0", "vec3(0.25, 1.0, 0.0)"));
  EXPECT_EQ(saved("a.glsl", file("=1.", "1"), two_), file("=2.0", "vec3(0.25, 1.0, 0.0)"));
}

TEST_F(SaveTuning, UniformsGetInitialisersEvenInAnInclude) {
  folder_.write("more.glsl", "uniform vec3 tint;\n");
  const std::string rest = ";\n#include \"more.glsl\"\nvoid main() { gl_FragColor = vec4(speed, tint); }";
  EXPECT_EQ(saved("a.frag", "uniform float speed = 1." + rest, two_), "uniform float speed = 2.0" + rest);
  EXPECT_EQ(folder_.read("more.glsl"), "uniform vec3 tint = vec3(0.25, 1.0, 0.0);\n");
}

TEST_F(SaveTuning, ATransitionKeepsItsValueInAComment) {
  const std::string rest = "\nvec4 transition(vec2 uv) { return getToColor(uv * speed) * progress; }";
  EXPECT_EQ(saved("a.glsl", "uniform float speed; // = 1.0" + rest, {.values = {{"speed", {2}}}}),
            "uniform float speed; // = 2.0" + rest);
}

TEST_F(SaveTuning, AnIsfHeaderGetsDefaults) {
  const auto file = [](const std::string& speed, const std::string& tint) {
    return R"(/*{"INPUTS": [{"NAME": "speed")" + speed + R"(, "TYPE": "float"},
        {"DEFAULT" : )" +
           tint + R"(, "NAME" : "tint", "TYPE": "color"}]}*/
        void main() { gl_FragColor = speed * tint; })";
  };
  EXPECT_EQ(saved("a.fs", file("", "[1,\n1,1,1]"), two_), file(R"(, "DEFAULT": 2)", "[0.25, 1, 0, 0]"));
}

TEST_F(SaveTuning, AProjectFileKeepsItsCommentsAndAChannelItsSampler) {
  folder_.write("image.glsl", kShowsTwo);
  folder_.write("trail.glsl", kShowsTwo);
  Tuning tuning = two_;
  tuning.wires = {{"Image", 0, Wire::Kind::buffer, "Trail"},
                  {"Trail", 1, Wire::Kind::file, folder_.write("art/é.png", "x")}};
  const auto file = [](const std::string& speed, const std::string& tint, const std::string& trail,
                       const std::string& image) {
    return "# Mine\n[[parameter]]\n  name = 'speed' # 世" + speed +
           "\n[[parameter]]\nname = \"tint\"\ntype = 'color3'\nvalue = " + tint +
           " # é\n[[pass]]\nbuffer = 'Trail'\ncode = 'trail.glsl'" + trail +
           "\n[[pass]]\ncode = 'image.glsl'\nchannel0 = " + image + "  # the floor\n";
  };
  EXPECT_EQ(saved("fragplay.toml",
                  file("", "[1,\n 1, 1]", "", "{ file = 'ü.png', filter = 'nearest', wrap = 'clamp' }"), tuning),
            file("\n  value = 2", "[0.25, 1, 0]", "\nchannel1 = { file = \"art/é.png\" }",
                 R"({ buffer = "Trail", filter = "nearest" })"));
}

TEST_F(SaveTuning, ARewiredChannelIsReadInTheSameWay) {
  folder_.write("image.glsl", "void mainImage(out vec4 o, vec2 p) {}");
  const auto file = [](const std::string& picture, const std::string& sound) {
    return "[[pass]]\ncode = 'image.glsl'\nchannel0 = { file = \"" + picture + "\", flip = false, srgb = true }\n" +
           "channel1 = { file = \"" + sound + "\", signal = \"wave\" }\n";
  };
  const Tuning tuning{
      .wires = {{"Image", 0, Wire::Kind::stock, "new.png"}, {"Image", 1, Wire::Kind::stock, "new.mp3"}}};
  EXPECT_EQ(saved("fragplay.toml", file("old.png", "old.mp3"), tuning), file("new.png", "new.mp3"));
}

TEST_F(SaveTuning, AChannelsLineIsChangedOrAdded) {
  const std::string code = "void mainImage(out vec4 o, vec2 p) { o = texture(iChannel0, p) + texture(iChannel1, p); }";
  const Tuning tuning{.wires = {{"Image", 0, Wire::Kind::file, folder_.write("new.png", "x")},
                                {"Image", 1, Wire::Kind::stock, "other.png"}}};
  EXPECT_EQ(
      saved("a.glsl", "// Title: A\n#iChannel0 'old.png' // a\n#iChannel0::WrapMode \"Clamp\"\n" + code, tuning),
      "// Title: A\n#iChannel1 \"other.png\"\n#iChannel0 \"new.png\" // a\n#iChannel0::WrapMode \"Clamp\"\n" + code);
}

TEST_F(SaveTuning, AnEditThatDoesNotReadBackIsUndone) {
  const std::string inline_tables =
      "parameter = [{ name = 'speed' }, { name = 'tint', type = 'vec3', value = 1 }]\n"
      "[[pass]]\ncode = 'image.glsl'\n";
  folder_.write("image.glsl", kShowsTwo);
  EXPECT_EQ(saved("fragplay.toml", inline_tables, two_), "refused: " + inline_tables);
  const std::string misleading = "uniform float speed; // = 1 is too slow\nvoid main() { gl_FragColor = vec4(speed); }";
  EXPECT_EQ(saved("a.frag", misleading, {.values = {{"speed", {2}}}}), "refused: " + misleading);
}

TEST(NewProject, PlaysAndIsNeverWrittenOverAnother) {
  const test::Scratch scratch;
  ASSERT_EQ(test::run_fragplay({"new", scratch.path("first")}).status, 0);
  EXPECT_NE(test::rendered_pixel(scratch.path("first")), test::rendered_pixel(scratch.path("first"), {"--time", "1"}));
  scratch.write("second/fragplay.toml", "mine");
  EXPECT_THAT(test::run_fragplay({"new", scratch.path("second")}).err, testing::HasSubstr("exists already"));
  EXPECT_EQ(scratch.read("second/fragplay.toml"), "mine");
  EXPECT_FALSE(is_file(scratch.path("second/image.glsl")));
}

TEST(Address, OnlyAShadersOwnGivesAnId) {
  for (const char* text : {"https://www.shadertoy.com/view/Ms2SD1", " shadertoy.com/embed/Ms2SD1?gui=true\r\n"}) {
    EXPECT_EQ(id_in_address(text), "Ms2SD1") << text;
  }
  for (const char* text : {"https://www.shadertoy.com/view/../../", "https://shadertoy.com.example/view/Ms2SD1",
                           "shadertoy.com/view/Ms2SD1#\nvoid main() {}", "shadertoy.com/view/Ms2SD12", "view/Ms2SD1"}) {
    EXPECT_EQ(id_in_address(text), std::nullopt) << text;
  }
}

}  // namespace
}  // namespace fragplay::sources
