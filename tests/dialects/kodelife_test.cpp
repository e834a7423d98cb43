#include <libdeflate.h>

#include "showing.h"

namespace fragplay::test {
namespace {

class KodeLife : public Dialects {
 protected:
  static std::string param(const std::string& type, const std::string& name, const std::string& more = "") {
    return "<param type='" + type + "'><variableName>" + name + "</variableName>" + more + "</param>";
  }

  static std::string pass(const std::string& code, const std::string& properties = "",
                          const std::string& type = "RENDER") {
    return "<pass type='" + type + "'><properties><label>One</label>" + properties +
           "</properties><stages><stage type='FRAGMENT'><shader>"
           "<source profile='GL3'><![CDATA[out vec4 o;" +
           code + "]]></source></shader></stage></stages></pass>";
  }

  void project(const std::string& params, const std::string& passes, const std::string& profile = "GL3") const {
    const std::string xml = "<klxml a='" + profile + "'><document><params>" + params + "</params><passes>" + passes +
                            "</passes></document></klxml>";
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
        libdeflate_alloc_compressor(6), libdeflate_free_compressor);
    std::string packed(xml.size() + 100, '\0');
    packed.resize(libdeflate_zlib_compress(deflater.get(), xml.data(), xml.size(), packed.data(), packed.size()));
    files.write("a.klproj", packed);
  }
};

TEST_F(KodeLife, ParamsReachTheirUniforms) {
  project(
      param("CLOCK", "clock", "<speed>2</speed>") + param("FRAME_RESOLUTION", "size") +
          param("CONSTANT_FLOAT1", "knob", "<value>9</value>"),
      pass("uniform float clock, knob; uniform vec2 size; void main() { o.rgb = vec3(clock, size.x, knob) / 255.; }"));
  expect_pixel("a.klproj", {6, 4, 9}, "", "--time 3");
  EXPECT_EQ(pixel("a.klproj --set knob=1"), (Rgb{0, 4, 1}));
}

TEST_F(KodeLife, ManyParamsAndLongCodeAreReadPromptly) {
  std::string params, unused_code;
  for (int i = 0; i < 100'000; ++i) {
    params += param("CLOCK", "clock" + std::to_string(i));
    unused_code += "a;";
  }
  project(params, pass("\n#if 0\n" + unused_code + "\n#endif\nvoid main() { o = vec4(1); }"));
  succeeds("check a.klproj");
}

TEST_F(KodeLife, PassesReadThePassAndTheFrameBefore) {
  project(param("FRAME_PREV_FRAME", "frame") + param("FRAME_PREV_PASS", "before"),
          pass("uniform sampler2D frame; void main() { o = texture(frame, vec2(.5)) + 300. / 255.; }",
               "<rendertarget><resolutionMode>PROJECT_HALF</resolutionMode><color><format>RGBA32F</format></color></"
               "rendertarget>") +
              pass("broken", "<enabled>0</enabled>") +
              pass("uniform sampler2D before; void main() { o = texture(before, vec2(.5)) - 290. / 255.; o.b = "
                   "float(textureSize(before, 0).x) / 255.; }"));
  expect_pixel("a.klproj", {30, 30, 2}, "", "--frames 3");
}

TEST_F(KodeLife, APassIsReadByItsNumberAmongAll) {
  project(param("FRAME_PREV_PASS", "named", "<renderPassIndex>1</renderPassIndex>"),
          pass("broken", "<enabled>0</enabled>") + pass("void main() { o = vec4(1, 0, 0, 1); }") +
              pass("void main() { o = vec4(0, 1, 0, 1); }") +
              pass("uniform sampler2D named; void main() { o = texture(named, vec2(.5)); }"));
  expect_pixel("a.klproj", {255, 0, 0});
}

TEST_F(KodeLife, WhatItCannotPlayIsRefusedByName) {
  project("", pass(""), "DX9");
  refuses("check a.klproj", "a.klproj: is written in HLSL");
  project("", pass("", "", "COMPUTE"));
  refuses("check a.klproj", "compute pass");
  project("", pass("", "<primitiveIndex>2</primitiveIndex>"));
  refuses("check a.klproj", "draws a mesh");
  project("", pass("", "<instanceCount>9</instanceCount>"));
  refuses("check a.klproj", "draws a mesh");
  project("",
          "<pass><stages><stage type='VERTEX'><shader><source profile='GL3'>gl_Position = mvp * moved;</source>"
          "</shader></stage></stages></pass>");
  refuses("check a.klproj", "draws a mesh");
  files.write("a.klproj", files.read("a.klproj").substr(0, 40));
  refuses("check a.klproj", "a.klproj: is a damaged KodeLife project");
}

TEST_F(KodeLife, LooseTextHasTheTemplatesInputs) {
  files.write("a.glsl",
              R"(uniform vec3 spectrum; in VertexData { flat vec4 v_position; vec2 v_texcoord; } inData; out vec4 o;
      void main() { o.rgb = vec3(inData.v_texcoord * 8. / 255., spectrum.x > 0.); })");
  expect_pixel("a.glsl", {7, 2, 255}, "", "--time 0.1");
  expect_pixel("a.glsl", {7, 2, 0}, "--missing blank", "--time 0.1");
}

}  // namespace
}  // namespace fragplay::test
