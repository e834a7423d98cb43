#include "media/audio.h"
#include "showing.h"

namespace fragplay::test {
namespace {

class Bonzomatic : public Dialects {
 protected:
  void entry(const std::string& body, const std::string& before = "") const {
    files.write("a.glsl", R"(#version 420 core
        uniform float fGlobalTime; uniform vec2 v2Resolution; uniform sampler1D texFFT, texFFTIntegrated;
        uniform sampler2D texPreviousFrame, texNoise, texLogo; in vec2 out_texcoord;
        layout(r32ui) uniform coherent restrict uimage2D[3] computeTex;
        layout(r32ui) uniform coherent uimage2D[3] computeTexBack;
        layout(location = 0) out vec4 out_color;)" +
                              before + "\nvoid main() { " + body + " }");
  }
};

TEST_F(Bonzomatic, HasItsNamesAndItsLastFrameInBytes) {
  entry(
      "out_color = texture(texPreviousFrame, out_texcoord + 1.) + vec4(fGlobalTime + .4, v2Resolution.x, 0, 0) / "
      "255.;");
  expect_pixel("a.glsl", {3, 12, 0}, "", "--frames 3 --fps 1");
  entry("if (out_texcoord.x > .5) discard; out_color = vec4(1);");
  expect_pixel("a.glsl", {20, 46, 46});
}

TEST_F(Bonzomatic, SpectraComeFromTheAudioOrABeat) {
  entry("out_color.rg = vec2(texture(texFFTIntegrated, 5.5 / 1024.).r > .01, textureSize(texFFT, 0) == 1024);");
  expect_pixel("a.glsl", {255, 255, 0}, "", "--time 1");
  files.write("silence.wav", text_of(media::wav_file({std::vector<std::int16_t>(200)})));
  expect_pixel("a.glsl", {0, 255, 0}, "--audio silence.wav", "--time 1");
}

TEST_F(Bonzomatic, PicturesAreDecodedFromSrgbWithTheirTopRowFirst) {
  leaf_above_black("logo.png");
  files.write("config.json", R"({"textures": {"texLogo": "logo.png"}})");
  entry("out_color = texture(texLogo, vec2(.5, .25));");
  expect_pixel("a.glsl", {3, 147, 12});
}

TEST_F(Bonzomatic, ImagesStartEmptyAndAreReadAFrameLater) {
  entry(R"(ivec2 at = ivec2(gl_FragCoord.xy), corner = ivec2(0);
      imageAtomicAdd(computeTex[0], corner, 1u);
      if (at.x == 2) imageAtomicMax(computeTex[at.y + 1], corner, at.y + 5);
      imageStore(computeTex[0], ivec2(0, 2), ivec4(99));
      imageAtomicAdd(computeTex[1], ivec2(-1, 1 << 30), 99u);
      for (int i = 0; i < 3; i++) out_color[i] = read(computeTexBack[i]);)",
        "float read(uimage2D image) { return float(imageLoad(image, ivec2(0)).x) / 255.; }");
  expect_pixel("a.glsl", kBlack);
  expect_pixel("a.glsl", {8, 5, 6}, "", "--frames 3");
}

TEST_F(Bonzomatic, EachAtomicGivesWhatTheTexelHeld) {
  entry(R"(ivec2 at = ivec2(gl_FragCoord.xy);
      imageStore(computeTex[0], at, uvec4(12));
      uint sum = imageAtomicOr(computeTex[0], at, 3u);
      sum += imageAtomicAnd(computeTex[0], at, 6u);
      sum += imageAtomicXor(computeTex[0], at, 5u);
      sum += imageAtomicMin(computeTex[0], at, 2u);
      sum += imageAtomicCompSwap(computeTex[0], at, 1u, 50u);
      sum += imageAtomicCompSwap(computeTex[0], at, 2u, 7u);
      out_color.rgb = vec3(sum, imageAtomicExchange(computeTex[0], at, 9u), imageLoad(computeTex[0], at).x) / 255.;)");
  expect_pixel("a.glsl", {12 + 15 + 6 + 3 + 2 + 2, 7, 9});
}

TEST_F(Bonzomatic, EveryPixelAddsOnceOnAnyNumberOfThreads) {
  entry(
      R"(for (int i = 0; i <= int(gl_FragCoord.x) % 3; i++) imageAtomicAdd(computeTex[2], ivec2(1), uint(dFdx(gl_FragCoord.x)));
      out_color.r = float(imageLoad(computeTexBack[2], ivec2(1)).x == 2u * 333u * 201u);)");
  for (const std::string options :
       {"--backend cpu --threads 1", "--backend cpu --threads 5", "--backend vulkan --pipeline compute"}) {
    EXPECT_EQ(last_pixel(fragplay("render a.glsl --size 333x201 --frames 3 -o - " + options).out), (Rgb{255, 0, 0}))
        << options;
  }
}

TEST_F(Bonzomatic, ItsConfigHasTheLimitsOfJson) {
  entry("out_color = vec4(1);");
  files.write("config.json", R"({"textures": )" + std::string(500'000, '[') + std::string(500'000, ']') + "}");
  refuses("check a.glsl", "config.json: nests past the limit of 64 levels");
}

TEST_F(Bonzomatic, OtherStorageImagesAreRefusedByName) {
  entry("imageStore(own, ivec2(0), vec4(1));", "layout(rgba8) uniform image2D own;");
  refuses("check a.glsl", "'own' is a storage image");
  entry("imageStore(computeTex[0], ivec2(0), uvec4(1));");
  files.write("fragplay.toml", "dialect = \"bonzomatic\"\n[[pass]]\ncode = \"a.glsl\"");
  refuses("render . -o a.png", "only a buffer pass");
}

}  // namespace
}  // namespace fragplay::test
