#include "page.h"

namespace fragplay::test {
namespace {

using testing::HasSubstr;

constexpr const char* kCountDraws = R"(var draws = 0;
  const gl = WebGL2RenderingContext.prototype, {drawArrays} = gl;
  gl.drawArrays = function (...all) { ++draws; drawArrays.apply(this, all); };)";
constexpr const char* kSomeFrames =
    "(async () => { for (let i = 0; i < 10; ++i) await new Promise(requestAnimationFrame); })()";

TEST_F(WebPage, ADragMovesTheMouseEvenBeyondTheFrame) {
  play(shader("o = vec4(iMouse.xy, iMouse.z > 0. ? iMouse.z : 0., 0) / 255.;"), "scale=1");
  browser_.mouse("mousePressed", 30, 100);
  EXPECT_TRUE(shows({30, 139, 30}));
  browser_.mouse("mouseMoved", 200, 230);  // over the bar
  EXPECT_TRUE(shows({200, 9, 30}));
  browser_.mouse("mouseReleased", 200, 230);
  EXPECT_TRUE(shows({200, 9, 0}));
}

TEST_F(WebPage, AFingerIsTheMouse) {
  browser_.call("Emulation.setTouchEmulationEnabled", {{"enabled", true}});
  play(shader("o = vec4(iMouse.xy, iMouse.z > 0. ? iMouse.z : 0., 0) / 255.;"), "scale=1");
  const auto touch = [&](const char* type, const Json& points) {
    browser_.call("Input.dispatchTouchEvent", {{"type", type}, {"touchPoints", points}});
  };
  touch("touchStart", {{{"x", 30}, {"y", 100}}});
  touch("touchMove", {{{"x", 90}, {"y", 40}}});
  EXPECT_TRUE(shows({90, 199, 30}));
  touch("touchEnd", Json::array());
  EXPECT_TRUE(shows({90, 199, 0}));
}

TEST_F(WebPage, AShaderThatReadsKeysGetsEvenTheShortcuts) {
  play(shader("o = vec4(isKeyDown(32), isKeyToggled(32), 1, 1);", "#iKeyboard"));
  browser_.key(' ', true);
  EXPECT_TRUE(shows({255, 255, 255}));
  browser_.key(' ', false);
  EXPECT_TRUE(shows({0, 255, 255}));
  EXPECT_TRUE(is_in_state("playing"));
}

TEST_F(WebPage, PausingStopsTheFramesAndRestartingGoesBack) {
  browser_.run_first(kCountDraws);
  play(shader("o = vec4(iTime > 0., iFrame > 0, 1, 1);"), "scale=1");
  EXPECT_TRUE(shows({255, 255, 255}));
  browser_.key(' ', true);
  ASSERT_TRUE(reaches_state("paused"));
  const Json draws = browser_.evaluate("draws");
  browser_.evaluate(kSomeFrames);
  EXPECT_EQ(browser_.evaluate("draws"), draws);
  browser_.click("#restart");
  EXPECT_TRUE(shows({0, 0, 255}));
  browser_.click("#play");
  EXPECT_TRUE(shows({255, 255, 255}));
}

TEST_F(WebPage, FillsItsFrameAndTheScreen) {
  play(shader("o = vec4(iResolution.xy / 2., 0, 0) / 255.;"), "paused");
  EXPECT_TRUE(shows({200, 120, 0}));
  browser_.resize({500, 300});
  EXPECT_TRUE(shows({250, 150, 0}));
  browser_.click("#full-screen");
  EXPECT_TRUE(browser_.sees("document.fullscreenElement != null"));
}

TEST_F(WebPage, EachKindOfControlSetsItsParameter) {
  play(
      folder_.write("knobs.fs", R"(/*{"INPUTS": [{"NAME": "level", "TYPE": "float", "MIN": 0, "MAX": 255, "DEFAULT": 7},
      {"NAME": "tint", "TYPE": "color", "DEFAULT": [0, 0, 0, 1]}, {"NAME": "on", "TYPE": "bool", "DEFAULT": false},
      {"NAME": "mode", "TYPE": "long", "VALUES": [1, 20], "LABELS": ["<b>", "Two"], "DEFAULT": 1}]}*/
    void main() { gl_FragColor = vec4(level, on ? 100 + mode : mode, tint.b * 255., 255) / 255.; })"),
      "paused");
  EXPECT_TRUE(shows({7, 1, 0}));
  browser_.click("#show-parameters");
  ASSERT_TRUE(browser_.sees("document.querySelector('output')?.value == '7'"));
  EXPECT_EQ(browser_.evaluate("document.querySelector('option').text"), "<b>");
  browser_.click("[type=checkbox]");
  browser_.evaluate(R"(for (const [name, value] of [['level', 50], ['tint', '#000033'], ['mode', 20]]) {
    const field = document.querySelector(`[aria-label=${name}]`);
    field.value = value;
    field.dispatchEvent(new Event('input', {bubbles: true}));
  })");
  EXPECT_TRUE(shows({50, 120, 0x33}));
}

TEST_F(WebPage, ComesBackFromALostContextWithItsBuffersAndSliders) {
  play(shader("o = vec4(on, iFrame == 0 ? 1. : texture(iChannel0, vec2(.5)).g, 0, 1);",
              "#iChannel0 \"self\"\n#iUniform float on = 0. in {0., 1.} step 1."));
  browser_.click("#show-parameters");
  ASSERT_TRUE(browser_.sees("document.querySelector('output') != null"));
  browser_.click("#parameters input");
  EXPECT_TRUE(shows({255, 255, 0}));
  browser_.evaluate("var gpu = picture.getContext('webgl2').getExtension('WEBGL_lose_context'); gpu.loseContext()");
  ASSERT_TRUE(browser_.sees("message.textContent.includes('lost')"));
  EXPECT_NE(browser_.pixel(2, 2), (Rgb{255, 255, 0}));
  browser_.evaluate("gpu.restoreContext()");
  EXPECT_TRUE(shows({255, 255, 0}));
  EXPECT_EQ(message(), "");
}

TEST_F(WebPage, RestsWhileOutOfSight) {
  browser_.run_first(kCountDraws);
  pack(shader("o = vec4(iTime);"), {"--length", "1000"});
  open();
  browser_.evaluate("picture.style.top = '5000px'");
  browser_.evaluate(kSomeFrames);
  const Json draws = browser_.evaluate("draws");
  browser_.evaluate(kSomeFrames);
  EXPECT_EQ(browser_.evaluate("draws"), draws);
  browser_.evaluate("picture.style.top = ''");
  EXPECT_TRUE(browser_.sees("draws > " + draws.dump()));
}

TEST_F(WebPage, TimeStandsStillInAHiddenTab) {
  browser_.run_first(R"(var skipped = 0;
    const now = performance.now.bind(performance);
    performance.now = () => now() + skipped;)");
  play(shader("o = vec4(iTime > 1000., iMouse.x > 0., 1, 1);"));
  browser_.call("Target.createTarget", {{"url", "about:blank"}});
  ASSERT_TRUE(browser_.sees("document.hidden"));
  browser_.evaluate("skipped = 2e6");
  browser_.call("Page.bringToFront");
  browser_.click("#picture");
  EXPECT_TRUE(shows({0, 255, 255}));
  browser_.evaluate("skipped = 4e6");
  EXPECT_TRUE(shows({255, 255, 255}));
}

// The clock is a fake one, by which each draw takes as long as `cost` says for its pixels.
TEST_F(WebPage, DrawsFewerPixelsWhileTheGpuIsSlow) {
  browser_.run_first(R"(var cost = 0.004, clock = 0, area = 0, drawn = 0;
    performance.now = () => clock;
    const gl = WebGL2RenderingContext.prototype, {drawArrays, viewport} = gl;
    gl.viewport = function (...all) { drawn = all[2]; area = all[2] * all[3]; viewport.apply(this, all); };
    gl.drawArrays = function (...all) { clock += 5 + cost * area; drawArrays.apply(this, all); };)");
  browser_.resize({800, 480});
  play(shader("o = vec4(iResolution.x == 800., fract(iTime), 0, 1);"));
  browser_.evaluate(kSomeFrames);
  EXPECT_LT(browser_.evaluate("drawn"), 200);
  EXPECT_EQ(browser_.pixel(798, 2)[0], 255);
  browser_.evaluate("cost = 0");
  EXPECT_TRUE(browser_.sees("drawn == 800"));
}

TEST_F(WebPage, SoundStartsAtTheFirstClickAndRunsOnWithoutAGap) {
  browser_.run_first(R"(var pieces = [];
    const {start} = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...all) {
      pieces.push({at: all[0], seconds: this.buffer.duration, sides: [0, 1].map(n => this.buffer.getChannelData(n)[0])});
      start.apply(this, all);
    };)");
  shader("o = vec4(1);");
  folder_.write("sound.glsl", "vec2 mainSound(int n, float t) { return vec2(.5, -.25); }");
  folder_.write("fragplay.toml", "[[pass]]\ncode = 'image.glsl'\n[[pass]]\ntype = 'sound'\ncode = 'sound.glsl'");
  play(folder_.path());
  browser_.evaluate(kSomeFrames);
  EXPECT_EQ(browser_.evaluate("pieces.length"), 0);
  browser_.click("#sound");  // which would mute it, were it not the first click
  EXPECT_TRUE(browser_.sees(R"(pieces.some((piece, n) =>
    n > 4 && Math.abs(pieces[n - 1].at + pieces[n - 1].seconds - piece.at) < 1e-9))"));
  EXPECT_EQ(browser_.evaluate("pieces.at(-1).sides"), Json({0.5, -0.25}));
  EXPECT_EQ(browser_.evaluate("document.getElementById('sound-hint').hidden"), true);

  browser_.click("#sound");
  const Json count = browser_.evaluate("pieces.length");
  browser_.evaluate("new Promise(done => setTimeout(done, 600))");  // longer than a piece
  EXPECT_EQ(browser_.evaluate("pieces.length"), count);
}

TEST_F(WebPage, AShowPlaysToItsEndAndCanStartAgain) {
  const std::string second = folder_.write("blue.glsl", "void mainImage(out vec4 o, vec2 p) { o = vec4(0, 0, 1, 1); }");
  pack(shader("o = vec4(1, 0, 0, 1);"), {second, "--length", "1", "--fade", "0.5"});
  open("fps=20");
  ASSERT_TRUE(reaches_state("paused"));
  EXPECT_TRUE(shows({0, 0, 255}));
  browser_.evaluate("time.value = 0.75; time.dispatchEvent(new Event('input'))");
  EXPECT_TRUE(shows({255, 0, 0}));
  browser_.click("#play");
  EXPECT_TRUE(shows({0, 0, 255}));
}

TEST_F(WebPage, TheAddressChoosesAmongSeveralDemos) {
  const std::string second = folder_.write("blue.glsl", "void mainImage(out vec4 o, vec2 p) { o = vec4(0, 0, 1, 1); }");
  pack(shader("o = vec4(1, 0, 0, 1);"), {second});
  open("demo=2");
  EXPECT_TRUE(shows({0, 0, 255}));
  open("demo=3");
  EXPECT_THAT(message(), HasSubstr("no demo 3"));
}

TEST_F(WebPage, CreditsStayText) {
  const std::string text = "</title></script><!--<img src=x onerror=\"hacked=1\">&amp; \"é\" 世";
  shader("o = vec4(1);");
  folder_.write("fragplay.toml", "title = '" + text + "'\nauthor = '<i>'\ndescription = '" + text +
                                     "'\nurl = 'javascript:hacked=1'\n[[pass]]\ncode = 'image.glsl'");
  play(folder_.path());
  browser_.click("#show-credits");
  EXPECT_EQ(browser_.evaluate("document.title"), text);
  EXPECT_EQ(browser_.evaluate("document.querySelector('[name=description]').content"), text);
  EXPECT_EQ(browser_.evaluate("credited.textContent"), text + ", by <i>" + text + "javascript:hacked=1");
  EXPECT_EQ(browser_.evaluate("document.querySelectorAll('a, i, img').length"), 0);
  EXPECT_EQ(browser_.evaluate("'hacked' in window"), false);
}

TEST_F(WebPage, SaysWhatTheBrowserLacks) {
  pack(shader("o = texture(iChannel0, p / iResolution.xy);", "#iChannel0 \"self\"\n#iChannel0::MinFilter \"Linear\""));
  browser_.run_first(
      R"(const lacking = location.hash.slice(1), gl = WebGL2RenderingContext.prototype, {getExtension} = gl;
    delete window[lacking];
    gl.getExtension = function (name) { return name == lacking ? null : getExtension.call(this, name); };
    if (lacking == 'WebGL') HTMLCanvasElement.prototype.getContext = () => null;)");
  for (const std::string lacking :
       {"WebAssembly", "DecompressionStream", "WebGL", "EXT_color_buffer_float", "OES_texture_float_linear"}) {
    open(lacking);
    EXPECT_THAT(message(), HasSubstr("lacks " + lacking));
  }
}

TEST_F(WebPage, SaysThatItsFileIsDamaged) {
  pack(shader("o = vec4(1);"));
  const std::string whole = folder_.read("demo.html");
  for (const std::size_t length : {whole.size() / 4, whole.size() / 2, whole.size() - 100}) {
    folder_.write("demo.html", whole.substr(0, length));
    open();
    EXPECT_THAT(message(), HasSubstr("download")) << length;
  }
}

}  // namespace
}  // namespace fragplay::test
