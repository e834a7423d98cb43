#include <set>

#include "reading.h"
#include "sources/dialects/plain.h"

namespace fragplay::test {
namespace {

TEST(GlslFile, ReadsTheSameHoweverItWasSaved) {
  const Scratch scratch;
  const std::string clean =
      "// Title: Tide\n// Author: Someone\n#iUniform float k = 2\n#define A \\\n k\nvoid mainImage(out vec4 o, vec2 p) "
      "{ o.x = A; }\n";
  std::string crlf;
  std::string utf16 = "\xff\xfe";
  for (const char c : clean) {
    crlf += c == '\n' ? "\r\n" : std::string(1, c);
    utf16 += {c, '\0'};
  }
  const Demo expected = sources::Playlist::open(scratch.write("a.glsl", clean)).load(0, {});
  EXPECT_EQ(expected.scene.credits, (Credits{"Tide", "Someone"}));
  for (const std::string& text : {"\xef\xbb\xbf" + crlf, utf16, clean + "// caf\xe9 \x01 \xf0\x9f\x98\x80"}) {
    EXPECT_EQ(sources::Playlist::open(scratch.write("dossier d'été/MY SHADER.GLSL", text)).load(0, {}), expected);
  }
}

TEST(GlslFile, PlainMainTakesGlslViewersUniforms) {
  const Scratch scratch;
  scratch.write("photo.tga", grey_picture(10, 20));
  const std::string shader = scratch.write("a.frag", R"(
      #ifdef GL_ES
      precision mediump float;
      #endif
      uniform float u_time, unknown; uniform vec2 u_resolution, u_tex0Resolution; uniform int u_frame;
      uniform sampler2D u_tex0; // photo.tga
      varying vec2 v_texcoord;
      void main() {
        gl_FragColor = vec4(u_time + u_resolution.x + float(u_frame) + unknown, v_texcoord.x * 8. + u_tex0Resolution.y, 0, 0) / 255.;
        gl_FragColor.b = texture2D(u_tex0, v_texcoord).r;
      })");
  EXPECT_EQ(rendered_pixel(shader, {"--time", "30", "--frames", "2", "--fps", "1"}), (Rgb{36, 9, 20}));
  EXPECT_EQ(rendered_pixel(shader, {"--set", "u_tex0=" + scratch.write("other.tga", grey_picture(70, 80))})[2], 80);
  EXPECT_THAT(run_fragplay({"check", shader}).err, HasSubstr("a.frag:5: nothing sets 'unknown'"));
}

TEST(GlslFile, PlainMainDrawsGlslViewersBuffers) {
  const Scratch scratch;
  const std::string shader = scratch.write("a.frag", R"(
      uniform sampler2D u_buffer0, u_doubleBuffer1;
      void main() {
      #if defined(BUFFER_0)
        gl_FragColor = vec4(7);
      #elif defined(DOUBLE_BUFFER_1)
        gl_FragColor = texture2D(u_doubleBuffer1, vec2(0)) + texture2D(u_buffer0, vec2(0));
      #else
        gl_FragColor.rg = vec2(texture2D(u_buffer0, vec2(0)).r, texture2D(u_doubleBuffer1, vec2(0)).r) / 255.;
      #endif
      })");
  EXPECT_EQ(rendered_pixel(shader, {"--frames", "3"}), (Rgb{7, 21, 0}));
  ASSERT_EQ(run_fragplay({"import", shader, scratch.path("copy")}).status, 0);
  EXPECT_EQ(rendered_pixel(scratch.path("copy"), {"--frames", "3"}), (Rgb{7, 21, 0}));
}

TEST(GlslFile, PlainMainTakesGlslSandboxsUniformsAndFeedsBackBytes) {
  const Scratch scratch;
  const std::string shader = scratch.write("a.frag", R"(#version 300 es
      uniform float time; uniform vec2 resolution, surfaceSize; uniform sampler2D backbuffer;
      in vec2 surfacePosition;
      layout(location = 0) out vec4 colour;
      void main(void) {
        vec4 last = texture(backbuffer, gl_FragCoord.xy / resolution);
        colour = vec4(last.r + 10.4 / 255., (surfacePosition.x * 100. + surfaceSize.x) / 255., time, 1);
      })");
  EXPECT_EQ(rendered_pixel(shader, {"--frames", "3", "--fps", "10"}), (Rgb{30, 77, 51}));
}

TEST(GlslFile, DirectivesWireBuffersPicturesAndParameters) {
  const Scratch scratch;
  scratch.write("lib/grey.tga", grey_picture(10, 20));
  scratch.write("lib/scale.glsl", "#include \"unit.glsl\"\n#iChannel2 \"file:///./grey.tga\"");
  scratch.write("lib/unit.glsl", "const float kUnit = 1. / 255.;");
  scratch.write("count.glsl", R"(#iChannel0 "self"
      #iUniform int filter = 2
      void mainImage(out vec4 o, vec2 p) { o = texelFetch(iChannel0, ivec2(p), 0) + float(filter); })");
  const std::string shader = scratch.write("a.glsl", R"(
      #include "lib/scale.glsl"
      #iChannel1 "file://count.glsl" // a buffer
      #iChannel2::WrapMode "Mirror"
      #iChannel2::MagFilter "Nearest"
      /*
      #iChannel1 "file://absent.png"
      */
      #iUniform vec2 shift = vec2(-1.5, 4.) in { -5, 5 } step .5
      void mainImage(out vec4 o, vec2 p) {
        o.rgb = vec3(texture(iChannel1, p).r * kUnit, texture(iChannel2, vec2(0, 1.1)).r, (shift.x * 2. + shift.y) * kUnit);
      })");
  EXPECT_EQ(rendered_pixel(shader, {"--frames", "3"}), (Rgb{6, 10, 1}));
  EXPECT_EQ(rendered_pixel(shader, {"--set", "shift=2,3", "--set", "filter=9"}), (Rgb{9, 10, 7}));
  EXPECT_EQ(read_project(shader).scene.parameters.at(0),
            (Parameter{"shift", Parameter::Kind::real, 2, {-1.5, 4}, {-5, -5}, {5, 5}, 0.5}));
  EXPECT_THAT(error_of_loading(shader, {.settings = {{"shfit", "1"}}}), HasSubstr("name one of: shift, filter"));
  EXPECT_THAT(error_of_loading(shader, {.settings = {{"shift", "1,2,3"}}}), HasSubstr("no value for vec2 shift"));
  EXPECT_THAT(error_of_loading(shader, {.settings = {{"filter", "1.5"}}}), HasSubstr("no value for int filter"));
}

TEST(GlslFile, CubemapPatternsFindTheirFaces) {
  const Scratch scratch;
  int level = 0;
  for (const std::string face : {"e", "w", "u", "d", "n", "s"}) {
    level += 10;
    scratch.write("sky_" + face + ".tga", grey_picture(level));
  }
  const std::string shader = scratch.write("a.glsl", R"(
      #iChannel0 "file://sky_{}.tga"
      #iChannel0::Type "CubeMap"
      float along(vec3 d) { return texture(iChannel0, d).r; }
      void mainImage(out vec4 o, vec2 p) { o.rgb = vec3(along(vec3(-1, 0, 0)), along(vec3(0, 1, 0)), along(vec3(0, 0, -1))); })");
  EXPECT_EQ(rendered_pixel(shader), (Rgb{20, 30, 60}));
}

TEST(GlslFile, TheKeyboardDirectiveAddsItsHelpers) {
  const Scratch scratch;
  const std::string shader = scratch.write("a.glsl", R"(#iKeyboard
      void mainImage(out vec4 o, vec2 p) {
        bool any = isKeyDown(Key_A) || isKeyPressed(Key_F12) || isKeyToggled(Key_0) || isKeyReleased(Key_Shift);
        o.rgb = vec3(Key_Z, Key_DownArrow, any ? 0 : Key_SingleQuote) / 255.;
      })");
  EXPECT_EQ(rendered_pixel(shader), (Rgb{90, 40, 222}));
  const Pass image = read_project(shader).scene.passes.back();
  EXPECT_EQ(image.channels.at(sources::kKeyboardChannel).kind, InputKind::keyboard);
  EXPECT_EQ(image.channels.at(sources::kKeyReleaseChannel).kind, InputKind::buffer);
}

TEST(GlslFile, BadDirectivesNameTheirLine) {
  const Scratch scratch;
  for (const std::string line :
       {"#iUniform float x = one", "#iUniform mat2 m", "#iChannel16 \"self\"", "#iChannel0 self",
        "#iChannel0::WrapMode \"Wrap\"", "#iChannel0 \"file://absent.glsl\"", "#include \"absent\""}) {
    EXPECT_THAT(error_of_loading(scratch.write("a.glsl", "\n" + line + "\n" + kEmptyShader)), HasSubstr("a.glsl:2: "))
        << line;
  }
}

TEST(GlslFile, EveryFileIsReportedEvenWhenLoadingFails) {
  const Scratch scratch;
  scratch.write("here.glsl", "");
  const std::string shader =
      scratch.write("a.glsl", "#include \"here.glsl\"\n#include \"absent.glsl\"\n#iChannel0 \"file://absent.png\"");
  std::set<std::string> files;
  EXPECT_NE(error_of_loading(shader, {.on_read = [&](const std::string& file) { files.insert(file); }}), "no error");
  EXPECT_EQ(files,
            (std::set{shader, scratch.path("here.glsl"), scratch.path("absent.glsl"), scratch.path("absent.png")}));
}

TEST(LauncherFolder, PlaysAsItStands) {
  const Scratch scratch;
  scratch.write("launcher/textures/2.png", grey_picture(10, 20));
  scratch.write("launcher/shaders/src/main.frag", "//#define iChannel0 iChannels[3]\n#define iChannel0 iTextures[1]\n");
  scratch.write("launcher/shaders/shadertoy/common.glsl", "float bytes(float x) { return x / 255; }");
  scratch.write("launcher/shaders/shadertoy/buf0.glsl", "void mainImage(out vec4 o, in vec2 p) { discard; }");
  scratch.write("launcher/shaders/shadertoy/buf1.glsl",
                "void mainImage(out vec4 o, vec2 p) { o = texelFetch(iChannels[1], ivec2(p), 0) + 3; }");
  scratch.write("launcher/shaders/shadertoy/main_image.glsl", R"(
      void mainImage(out vec4 o, vec2 p) {
        iTime += is_pause || is_debugdraw ? 100 : 5 + texelFetch(iKeyboard, ivec2(0), 0).r;
        o.rgb = vec3(texelFetch(iChannel0, ivec2(0), 0).r, bytes(texture(iChannel1, p).r), bytes(iTime));
      })");
  EXPECT_EQ(rendered_pixel(scratch.path(), {"--frames", "2", "--fps", "1"}), (Rgb{20, 6, 6}));
  EXPECT_EQ(read_project(scratch.path("launcher")).scene.passes.size(), 2U);
}

}  // namespace
}  // namespace fragplay::test
