// vulkan-shadertoy-launcher. Its folders are read in launcher_folder.cpp.
#include <fmt/format.h>

#include "sources/dialects/plain.h"

namespace fragplay::sources {
namespace {

// iTextures[1] and iChannels[2] become the names of their channels.
void name_channels(compiler::PassCode& code) {
  compiler::Tokens& tokens = code.tokens;
  const auto text_at = [&](std::size_t at) { return at < tokens.size() ? tokens[at].text : ""; };
  std::size_t kept = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    compiler::Token token = tokens[at];
    if (token == "iTextures" || token == "iChannels") {
      const std::string_view index = text_at(at + 2);
      if (text_at(at + 1) != "[" || !compiler::is_one_of(index, {"0", "1", "2", "3"}) || text_at(at + 3) != "]") {
        throw compiler::SourceFault{token.line, fmt::format("{} needs a number from 0 to 3 as its index", token.text)};
      }
      const int first = token == "iTextures" ? kLauncherTextureChannel : kLauncherBufferChannel;
      token.text = code.spellings.keep(fmt::format("iChannel{}", first + index[0] - '0'));
      at += 3;
    }
    tokens[kept++] = token;
  }
  tokens.resize(kept);
}

compiler::Vocabulary adapt_launcher(const Scene& scene, const Pass& pass, compiler::PassCode& code) {
  name_channels(code);
  compiler::Vocabulary vocabulary = shadertoy_vocabulary(scene, pass, code);
  vocabulary.aliases["iKeyboard"] = fmt::format("iChannel{}", kLauncherKeyboardChannel);
  vocabulary.declarations.push_back({"is_pause", "bool is_pause = _fpPaused != 0;"});
  vocabulary.declarations.push_back({"is_debugdraw", "bool is_debugdraw = _fpDebugDraw != 0;"});
  vocabulary.declarations.push_back({"main_image_srgb", "bool main_image_srgb = false;"});
  // Its uniforms are plain globals, which its shaders may write.
  for (const auto& [type, name] : {std::pair{"vec3", "iResolution"},
                                   {"float", "iTime"},
                                   {"float", "iTimeDelta"},
                                   {"float", "iFrameRate"},
                                   {"int", "iFrame"},
                                   {"vec4", "iMouse"},
                                   {"vec4", "iDate"},
                                   {"float", "iSampleRate"}}) {
    const std::string copy = fmt::format("_fpCopy{}", name);
    vocabulary.declarations.push_back({copy, fmt::format("{} {} = {};", type, copy, name)});
    vocabulary.aliases[name] = copy;
  }
  return vocabulary;
}

}  // namespace

const Dialect kLauncher{{"launcher", "#version 450", kVsCodeDirectives, adapt_launcher},
                        nullptr,
                        [](const Reading& reading) { wire_by_directives(reading, {}); }};

}  // namespace fragplay::sources
