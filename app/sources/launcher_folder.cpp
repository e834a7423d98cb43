#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "compiler/lexer.h"
#include "sources/dialects/plain.h"
#include "sources/project_builder.h"
#include "sources/readers.h"
#include "sources/site_ids.h"

namespace fragplay::sources {
namespace {

constexpr int kLauncherInputs = 4;  // of textures, and of buffers

// A buffer that is not in use only discards.
bool is_stub(std::string_view glsl) {
  compiler::Lexer lexer(glsl);
  std::string body;
  for (compiler::Token token = lexer.next(); !token.is_end() && body.size() < 16; token = lexer.next()) {
    if (token == "{" || !body.empty()) body += token.text;
  }
  return body == "{discard;}";
}

class LauncherReader {
 public:
  LauncherReader(Path root, const FileObserver& on_read)
      : root_(std::move(root)), on_read_(on_read), loader_(project_, on_read) {}

  Project read() {
    project_.language = &kLauncher.language;
    if (const auto common = load_if_present("common")) project_.common.push_back(*common);
    for (int i = 0; i < kLauncherInputs; ++i) {
      const auto file = load_if_present(fmt::format("buf{}", i));
      if (!file || is_stub(project_.files[*file].text)) continue;
      const int index = buffer(i).index;
      Pass pass{PassKind::buffer, project_.scene.buffers[index].name, index};
      wire(pass, *file, i == 0 ? "buf" : fmt::format("buf{}", i));
      add_pass(project_, std::move(pass), *file);
    }
    Pass image{PassKind::image, "Image"};
    const std::size_t file = loader_.load(code_path("main_image"));
    wire(image, file, "main");
    add_pass(project_, std::move(image), file);
    return std::move(project_);
  }

 private:
  [[nodiscard]] Path code_path(const std::string& stem) const { return root_ / "shaders/shadertoy" / (stem + ".glsl"); }

  std::optional<std::size_t> load_if_present(const std::string& stem) {
    if (is_file(code_path(stem))) return loader_.load(code_path(stem));
    if (on_read_) on_read_(code_path(stem));
    return std::nullopt;
  }

  Channel buffer(int number) {
    std::vector<Buffer>& buffers = project_.scene.buffers;
    const auto [entry, is_new] = buffers_.try_emplace(number, buffers.size());
    if (is_new) buffers.push_back({site_buffer_name(number)});
    return {InputKind::buffer, entry->second, {Filter::linear, Wrap::clamp}};
  }

  static std::string texture_path(int number) { return fmt::format("textures/{}.png", number + 1); }

  Channel texture(int number) {
    Channel channel = media_channel(project_.scene, media_for_file(texture_path(number)));
    channel.sampler.filter = Filter::mipmap;
    return channel;
  }

  // Binds only what the code names, so that no unused texture is loaded, missed or packed.
  void wire(Pass& pass, std::size_t file, const std::string& wrapper_stem) {
    std::set<std::string> names = loader_.names_in(file);
    for (const std::size_t common : project_.common) names.merge(loader_.names_in(common));
    for (int i = 0; i < kLauncherInputs; ++i) {
      if (names.contains("iChannels")) channel_of(pass, kLauncherBufferChannel + i) = buffer(i);
      if (names.contains("iTextures") && is_file(root_ / texture_path(i))) {
        channel_of(pass, kLauncherTextureChannel + i) = texture(i);
      }
    }
    if (names.contains("iKeyboard")) channel_of(pass, kLauncherKeyboardChannel) = {InputKind::keyboard};

    const Path wrapper = root_ / "shaders/src" / (wrapper_stem + ".frag");
    const std::string text = is_file(wrapper) ? decode_text(read_linked_file(wrapper, on_read_), wrapper) : "";
    const std::vector<Directive> directives = directives_of(text);
    for (int i = 0; i < kLauncherInputs; ++i) {
      const std::string name = fmt::format("iChannel{}", i);
      if (!names.contains(name)) continue;
      const auto definition = std::find_if(directives.rbegin(), directives.rend(), [&](const Directive& directive) {
        return directive.name == "define" && trimmed(directive.rest).starts_with(name + " ");
      });
      channel_of(pass, i) = definition == directives.rend() ? buffer(i) : input_of(*definition, wrapper);
    }
  }

  // "#define iChannel0 iTextures[2]"
  Channel input_of(const Directive& definition, const Path& wrapper) {
    std::string value = definition.rest;
    std::erase_if(value, [](char c) { return c == ' ' || c == '(' || c == ')'; });
    value.erase(0, std::string_view("iChannel0").size());
    if (value == "iKeyboard") return {InputKind::keyboard};
    for (int i = 0; i < kLauncherInputs; ++i) {
      if (value == fmt::format("iChannels[{}]", i)) return buffer(i);
      if (value == fmt::format("iTextures[{}]", i)) return texture(i);
    }
    throw Error(fmt::format("{}:{}", wrapper.string(), definition.line), fmt::format("there is no input '{}'", value),
                "use iChannels[0] to iChannels[3], iTextures[0] to iTextures[3], or iKeyboard");
  }

  Path root_;
  const FileObserver& on_read_;
  Project project_;
  GlslLoader loader_;
  std::map<int, int> buffers_;  // from the launcher's numbers to the scene's
};

}  // namespace

std::optional<Path> find_launcher_root(const Path& folder) {
  for (const Path& root : {folder, folder / "launcher"}) {
    if (is_file(root / "shaders/shadertoy/main_image.glsl")) return root;
  }
  return std::nullopt;
}

Project read_launcher_folder(const Path& root, const FileObserver& on_read) {
  return LauncherReader(root, on_read).read();
}

}  // namespace fragplay::sources
