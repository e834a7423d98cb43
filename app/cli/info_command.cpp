#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/limits.h"
#include "bundle/bundle.h"
#include "commands.h"
#include "demo/show.h"
#include "media/resolve.h"
#include "media_words.h"

namespace fragplay::cli {
namespace {

using InfoJson = nlohmann::ordered_json;

struct InfoOptions {
  std::string path;
  bool json = false;
};

// The parts add up to the size of the file.
struct Totals {
  std::size_t player = 0, index = 0, code = 0, media = 0;
};

Totals totals_of(const bundle::Reader& reader) {
  Totals totals{.player = reader.file_bytes() - reader.bundle_bytes()};
  std::vector<bool> is_code(reader.blocks().size());
  for (const bundle::Entry& entry : reader.entries()) is_code[entry.block] = true;
  for (const bundle::Entry& part : reader.parts()) is_code[part.block] = true;
  for (std::size_t i = 0; i < is_code.size(); ++i) {
    (is_code[i] ? totals.code : totals.media) += reader.blocks()[i].stored_bytes;
  }
  totals.index = reader.bundle_bytes() - totals.code - totals.media;
  return totals;
}

// A block as large as these together.
bundle::Block sum_of(const bundle::Reader& reader, const std::vector<std::size_t>& blocks) {
  bundle::Block sum;
  for (const std::size_t block : blocks) {
    sum.stored_bytes += reader.blocks()[block].stored_bytes;
    sum.unpacked_bytes += reader.blocks()[block].unpacked_bytes;
  }
  return sum;
}

const char* coder_name(const bundle::Block& block) {
  return std::array{"stored", "lzma2", "modelled"}[static_cast<std::size_t>(block.coder)];
}

std::string on_one_line(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return printable(text);
}

std::string window_in_words(const WindowDefaults& window) {
  std::vector<std::string> words;
  if (window.size) words.push_back(fmt::format("{}x{}", window.size->width, window.size->height));
  if (window.full_screen) words.emplace_back("full screen");
  if (window.length) words.push_back(fmt::format("{} s", *window.length));
  if (window.loop) words.emplace_back("loops");
  return fmt::format("{}", fmt::join(words, ", "));
}

// `number` is "2" for a demo, and "2.1" for a part of a show.
std::string demo_as_text(const bundle::Reader& reader, const bundle::Breakdown& breakdown, const std::string& number) {
  const auto& [demo, own_block, first_part, yariv_bytes, media_blocks] = breakdown;
  const Credits& credits = demo.scene.credits;
  std::string text =
      fmt::format("\n{}. {}{}\n", number, credits.title.empty() ? "Untitled" : on_one_line(credits.title),
                  credits.author.empty() ? "" : ", by " + on_one_line(credits.author));
  if (!credits.url.empty()) text += fmt::format("  {}\n", on_one_line(credits.url));
  if (demo.scene.window != WindowDefaults()) text += fmt::format("  window: {}\n", window_in_words(demo.scene.window));

  const auto row = [&](const std::string& name, auto whole, auto as_yariv, auto stored) {
    text += fmt::format("  {:<40} {:>10} {:>10} {:>10}", on_one_line(name), whole, as_yariv, stored);
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  };
  row("", "bytes", "as yariv", "stored");
  const bundle::Block& block = reader.blocks()[own_block];
  std::size_t settings = block.unpacked_bytes;
  for (std::size_t pass = 0; pass < demo.modules.size(); ++pass) {
    row(demo.scene.passes[pass].name + " (SPIR-V)", bytes_of(demo.modules[pass]).size(), yariv_bytes[pass], "");
    settings -= yariv_bytes[pass];
  }
  row("wiring, description and settings", settings, settings, "");
  row(fmt::format("these together ({})", coder_name(block)), "", block.unpacked_bytes, block.stored_bytes);
  for (std::size_t i = 0; i < media_blocks.size(); ++i) {
    const Media& input = demo.scene.media[i];
    const bundle::Block files = sum_of(reader, media_blocks[i]);
    row(fmt::format("{} ({} {})", media::display_name(input), name_of(input.kind), name_of(input.state)),
        files.unpacked_bytes, "", files.stored_bytes);
  }
  if (!demo.show) return text;
  for (std::size_t index = 0; index < demo.show->clips.size(); ++index) {
    const Clip& clip = demo.show->clips[index];
    text += fmt::format("  scene {}: {} ({}.{}), {} s{}{}\n", index + 1, on_one_line(clip.name), number, clip.part + 1,
                        clip.length, clip.fade > 0 ? fmt::format(", fade {} s", clip.fade) : "",
                        clip.transition ? fmt::format(" through {}.{}", number, *clip.transition + 1) : "");
  }
  if (demo.show->shuffle) text += "  in shuffled order\n";
  for (std::size_t part = 0; part < demo.show->part_count; ++part) {
    text += demo_as_text(reader, reader.breakdown_of_part(first_part + part), fmt::format("{}.{}", number, part + 1));
  }
  return text;
}

std::string bundle_as_text(const bundle::Reader& reader, const std::string& path) {
  const Totals totals = totals_of(reader);
  const std::size_t demos = reader.entries().size();
  std::string text =
      fmt::format("{}: {} bytes, format version {}, {} demo{}\n  header and index {}, code {}, media {}{}\n",
                  on_one_line(path), reader.file_bytes(), reader.version(), demos, demos == 1 ? "" : "s", totals.index,
                  totals.code, totals.media, totals.player ? fmt::format(", player {}", totals.player) : "");
  for (std::size_t index = 0; index < demos; ++index)
    text += demo_as_text(reader, reader.breakdown(index), std::to_string(index + 1));
  return text;
}

InfoJson clip_as_json(const Clip& clip) {
  return {{"name", clip.name},
          {"part", clip.part},
          {"length", clip.length},
          {"fade", clip.fade},
          {"transition", clip.transition ? InfoJson(*clip.transition) : InfoJson()}};
}

InfoJson demo_as_json(const bundle::Reader& reader, const bundle::Breakdown& breakdown) {
  const auto& [demo, own_block, first_part, yariv_bytes, media_blocks] = breakdown;
  const auto& [title, author, description, url] = demo.scene.credits;
  const WindowDefaults& window = demo.scene.window;
  const bundle::Block& block = reader.blocks()[own_block];
  InfoJson json;
  json["title"] = title;
  json["author"] = author;
  json["description"] = description;
  json["url"] = url;
  json["window"]["size"] = window.size ? InfoJson(std::array{window.size->width, window.size->height}) : InfoJson();
  json["window"]["full_screen"] = window.full_screen;
  json["window"]["length"] = window.length ? InfoJson(*window.length) : InfoJson();
  json["window"]["loop"] = window.loop;
  json["coder"] = coder_name(block);
  json["unpacked_bytes"] = block.unpacked_bytes;
  json["stored_bytes"] = block.stored_bytes;
  for (std::size_t i = 0; i < demo.modules.size(); ++i) {
    InfoJson& pass = json["passes"][i];
    pass["name"] = demo.scene.passes[i].name;
    pass["spirv_bytes"] = bytes_of(demo.modules[i]).size();
    pass["yariv_bytes"] = yariv_bytes[i];
  }
  json["media"] = InfoJson::array();
  for (std::size_t i = 0; i < media_blocks.size(); ++i) {
    const Media& input = demo.scene.media[i];
    InfoJson& entry = json["media"][i];
    entry["name"] = media::display_name(input);
    entry["kind"] = name_of(input.kind);
    entry["state"] = name_of(input.state);
    const bundle::Block files = sum_of(reader, media_blocks[i]);
    entry["bytes"] = files.unpacked_bytes;
    entry["stored_bytes"] = files.stored_bytes;
  }
  if (!demo.show) return json;
  json["shuffle"] = demo.show->shuffle;
  for (const Clip& clip : demo.show->clips) json["scenes"].push_back(clip_as_json(clip));
  for (std::size_t part = 0; part < demo.show->part_count; ++part) {
    json["parts"][part] = demo_as_json(reader, reader.breakdown_of_part(first_part + part));
  }
  return json;
}

std::string bundle_as_json(const bundle::Reader& reader) {
  const Totals totals = totals_of(reader);
  InfoJson json;
  json["version"] = reader.version();
  json["bytes"] = reader.file_bytes();
  json["index_bytes"] = totals.index;
  json["code_bytes"] = totals.code;
  json["media_bytes"] = totals.media;
  json["player_bytes"] = totals.player;
  for (std::size_t index = 0; index < reader.entries().size(); ++index) {
    json["demos"][index] = demo_as_json(reader, reader.breakdown(index));
  }
  return json.dump(2, ' ', true, InfoJson::error_handler_t::replace) + "\n";
}

}  // namespace

void add_info_command(Command& program) {
  Command& command = program.subcommand("info", "Show what a bundle holds, and where its bytes go");
  auto& options = command.state<InfoOptions>();
  command.required("BUNDLE", options.path, "A .fplay file, or a program that pack --exe wrote");
  command.flag("--json", options.json, "Print JSON");
  command.on_run([&options] {
    const bundle::Reader reader(read_file(options.path, limits::kSourceFileBytes), options.path);
    fmt::print("{}", options.json ? bundle_as_json(reader) : bundle_as_text(reader, options.path));
    return 0;
  });
}

}  // namespace fragplay::cli
