#include "showing.h"

namespace fragplay::test {
namespace {

class Isf : public Dialects {
 protected:
  void isf(const std::string& header, const std::string& body, const std::string& before = "") const {
    files.write("a.fs", "// A comment\n/*{ \"CATEGORIES\": [], " + header + " }*/\n" + before + "\nvoid main() { " +
                            body + " }");
  }
};

TEST_F(Isf, InputsHaveTheirTypesAndDefaults) {
  isf(R"("INPUTS": [{"NAME": "half", "TYPE": "float", "MIN": 10, "MAX": 30}, {"NAME": "on", "TYPE": "bool"},
         {"NAME": "mode", "TYPE": "long", "VALUES": [4, 6], "LABELS": ["Four", "Six"], "DEFAULT": 6, "LABEL": "A \"mode\""},
         {"NAME": "iMouse", "TYPE": "point2D", "DEFAULT": [1, 2]}, {"NAME": "mix", "TYPE": "color", "DEFAULT": [0, 0, 3, 1]},],)",
      "gl_FragColor = vec4(on ? half : 0., mode, mix(iMouse.y + mix.b, iTime, .5), 0) / 255.;", "float iTime = TIME;");
  expect_pixel("a.fs", {20, 6, 6}, "", "--time 7");
  expect_pixel("a.fs", {0, 4, 6}, "--set on=false --set mode=4", "--time 7");
  EXPECT_THAT(files.read("copy1/fragplay.toml"), HasSubstr(R"({ label = "Six", value = 6 })"));
}

TEST_F(Isf, AnEventLastsOneFrame) {
  isf(R"("INPUTS": [{"NAME": "go", "TYPE": "event"}])", "gl_FragColor.r = float(go);");
  expect_pixel("a.fs", {255, 0, 0}, "--set go=1");
  expect_pixel("a.fs", kBlack, "--set go=1", "--frames 2");
}

TEST_F(Isf, PicturesAreUprightAndClamped) {
  leaf_above_black("photo.png");
  isf(R"("INPUTS": [{"NAME": "inputImage", "TYPE": "image"}])", "gl_FragColor = IMG_PIXEL(inputImage, vec2(0, 2.5));");
  expect_pixel("a.fs", kLeaf, "--set inputImage=photo.png");
  refuses("render a.fs -o a.png", "--set inputImage=FILE");
  for (const char* imported : {R"({"own": {"PATH": "photo.png"}})", R"([{"NAME": "own", "PATH": "photo.png"}])"}) {
    isf(std::string(R"("IMPORTED": )") + imported, "gl_FragColor = IMG_NORM_PIXEL(own, IMG_SIZE(own) / _own_imgSize);");
    expect_pixel("a.fs", kLeaf);
  }
}

TEST_F(Isf, TargetsHoldBytesUnlessFloatAndLastOnlyIfPersistent) {
  const std::string body =
      "gl_FragColor = PASSINDEX == 0 ? IMG_THIS_PIXEL(t) + vec4(.4, 10, 300, 0) / 255. : IMG_THIS_PIXEL(t) * vec4(1, "
      "1, .1, 1);";
  for (const auto& [settings, expected] :
       {std::pair{R"("FLOAT": true)", Rgb{0, 10, 30}}, {R"("FLOAT": true, "PERSISTENT": "1")", {2, 50, 150}}}) {
    isf(std::string(R"("PASSES": [{"TARGET": "t", )") + settings + "}, {}]", body);
    expect_pixel("a.fs", expected, "", "--frames 5");
  }
  isf(R"("PERSISTENT_BUFFERS": ["t"], "PASSES": [{"TARGET": "t"}])",
      "gl_FragColor = IMG_THIS_PIXEL(t) + vec4(.4, 10, 300, 0) / 255.;");
  expect_pixel("a.fs", {0, 50, 255}, "", "--frames 5");
}

TEST_F(Isf, SizesFollowFormulas) {
  const auto with_width = [this](const std::string& width) {
    isf(R"("INPUTS": [{"NAME": "n", "TYPE": "long", "DEFAULT": 3}], "PASSES": [{"TARGET": "t", "HEIGHT": 5, "WIDTH": ")" +
            width + R"("}, {}])",
        "gl_FragColor = PASSINDEX == 0 ? vec4(RENDERSIZE / 255., 0, 0) : IMG_THIS_PIXEL(t);");
  };
  with_width("max(floor($WIDTH * $n / 5.0), 1) - -2 * ($HEIGHT + 1)");
  expect_pixel("a.fs", {8, 5, 0});
  EXPECT_EQ(pixel("copy1.fplay --set n=10"), (Rgb{14, 5, 0}));
  with_width("0 / 0");
  expect_pixel("a.fs", {1, 5, 0});
  for (const char* broken : {"$nobody", "1 +", "(1", "tan(1)", "."}) {
    with_width(broken);
    refuses("check a.fs", "cannot be worked out");
  }
}

TEST_F(Isf, VertexCodeFillsVaryingsButCannotMoveVertices) {
  isf("\"ISFVSN\": 2", "gl_FragColor.rg = twice(place) / 255.;",
      "in vec2 place; vec2 twice(vec2 v) { return 2. * v; }");
  files.write("a.vs", R"(out vec2 place; vec2 twice(vec2 v) { return v + v; }
      void main() { isf_vertShaderInit(); place = twice(isf_FragNormCoord * RENDERSIZE); })");
  expect_pixel("a.fs", {14, 2, 0});
  files.write("a.vs", "void main() { gl_Position = vec4(0); }");
  refuses("check a.fs", "a.vs: moves its vertices");
}

TEST_F(Isf, ATransitionSweepsUntilItsProgressIsSet) {
  isf(R"("INPUTS": [{"NAME": "startImage", "TYPE": "image"}, {"NAME": "endImage", "TYPE": "image"}, {"NAME": "progress", "TYPE": "float"}])",
      "gl_FragColor.r = progress;");
  expect_pixel("a.fs", {51, 0, 0}, "", "--time 0.4");
  expect_pixel("a.fs", {204, 0, 0}, "", "--time 2.4");
  expect_pixel("a.fs", {102, 0, 0}, "--set progress=.4", "--time 2");
}

TEST_F(Isf, AHugeHeaderIsRefusedPromptly) {
  std::string passes = "{}", kept = R"("t")", imports = "{}";
  for (int i = 0; i < 100'000; ++i) {
    passes += ",{}";
    kept += R"(,"t")";
    imports += R"(,{"NAME": "t", "PATH": ")" + std::to_string(i) + R"(.png"})";
  }
  isf(R"("PASSES": [)" + passes + R"(], "PERSISTENT_BUFFERS": [)" + kept + "]", "");
  refuses("check a.fs", "a.fs: is past the limit of 64 passes");
  isf(R"("IMPORTED": [)" + imports + "]", "gl_FragColor = IMG_THIS_PIXEL(t);");
  refuses("check a.fs", "a.fs: is past the limit of 16 images");
  isf(R"("INPUTS": )" + std::string(100, '[') + std::string(100, ']'), "");
  refuses("check a.fs", "a.fs: nests past the limit of 64 levels");
}

TEST_F(Isf, ABrokenHeaderIsNamed) {
  isf(R"("INPUTS": [})", "");
  refuses("check a.fs", "a.fs: its ISF header is not JSON");
  isf(R"("INPUTS": [{"NAME": "a", "TYPE": "mesh"}])", "");
  refuses("check a.fs", "of the type 'mesh'");
}

}  // namespace
}  // namespace fragplay::test
