#include "page/page.h"

#include <fmt/format.h>
#include <libdeflate.h>

extern "C" {
#include <b64/cencode.h>
}

#include "base/error.h"
#include "base/limits.h"
#include "bundle/bundle.h"
#include "page/translate.h"
#include "playback/show_playback.h"
#include "webgl/shader_table.h"

namespace fragplay::page {
namespace {

Bytes gzipped(ByteView bytes) {
  constexpr int kLevel = 9;
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  Bytes packed(libdeflate_gzip_compress_bound(compressor.get(), bytes.size()));
  packed.resize(libdeflate_gzip_compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
  return packed;
}

// start.js reads it by its id.
std::string data_block(std::string_view id, ByteView bytes) {
  std::string code(bytes.size() * 3 / 2 + 8, '\0');  // with room for line breaks
  base64_encodestate state;
  base64_init_encodestate(&state);
  const auto length = base64_encode_block(text_of(bytes).data(), static_cast<int>(bytes.size()), code.data(), &state);
  code.resize(length + base64_encode_blockend(&code[length], &state));
  return fmt::format("<script type=\"application/octet-stream\" id=\"{}\">\n{}</script>\n", id, code);
}

// For the text of an element, or an attribute in double quotes.
std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : printable(text)) {
    safe += std::string_view("<>&\"").contains(letter) ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return safe;
}

// The previews of links are made from these, by programs that run no script.
std::string head_for(const Credits& credits) {
  return fmt::format("{}<meta charset=\"utf-8\">\n<title>{}</title>\n<meta name=\"description\" content=\"{}\">\n",
                     kMark, escaped(credits.title.empty() ? "Untitled" : credits.title), escaped(credits.description));
}

void add_shaders(const Demo& demo, webgl::ShaderTable& table) {
  for (std::size_t index = 0; index < demo.modules.size(); ++index) {
    const Spirv& module = demo.modules[index];
    try {
      if (table.find(module).empty()) table.add(module, translate(module));
    } catch (const Error& error) {
      throw Error("", demo.scene.passes[index].name + ": " + error.cause(), error.remedy());
    }
  }
}

// From the bundle, whose modules differ a little from those that went into it.
webgl::ShaderTable shaders_of(const bundle::Reader& reader) {
  webgl::ShaderTable table;
  for (std::size_t index = 0; index < reader.entries().size(); ++index) {
    const Demo demo = reader.demo(index);
    try {
      for_each_part(demo, [&](const Demo& part) { add_shaders(part, table); });
    } catch (const Error& error) {
      if (reader.entries().size() == 1) throw;
      throw Error("", fmt::format("demo {} ({}): {}", index + 1, demo.scene.credits.title, error.cause()),
                  error.remedy());
    }
    if (demo.show) add_shaders(*plain_fade(), table);
  }
  return table;
}

void check_size(std::size_t bytes) {
  if (bytes <= limits::kPageBytes) return;
  throw Error("", fmt::format("is past the limit of {} MiB for a web page", limits::kPageBytes / limits::kMiB),
              "use smaller media, or pack a standalone program");
}

}  // namespace

Page write(const Bytes& bundle, const Player& player) {
  check_size(bundle.size());
  const bundle::Reader reader(bundle, "");
  const webgl::ShaderTable shaders = shaders_of(reader);
  check_size(shaders.text().size());
  const std::string own = fmt::format("{}<script>\n{}</script>\n{}", text_of(player.markup), text_of(player.script),
                                      data_block("wasm", gzipped(player.wasm)));
  return {head_for(reader.breakdown(0).demo.scene.credits) + own +
              data_block("shaders", gzipped(bytes_of(shaders.text()))) + data_block("bundle", bundle) +
              data_block("end", {}),
          own.size()};
}

}  // namespace fragplay::page
