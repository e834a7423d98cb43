#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "base/files.h"
#include "base/input_files.h"
#include "base/path.h"
#include "bundle/bundle.h"
#include "commands.h"
#include "export/player_media.h"
#include "media/feed.h"
#include "media/stock.h"
#include "media/texture.h"
#include "media_words.h"
#include "options/scene_options.h"
#include "pack_output.h"
#include "source_options.h"
#include "sources/boundary.h"
#include "standalone_program.h"
#include "unused_options.h"

namespace fragplay::cli {
namespace {

struct PackOptions {
  std::vector<std::string> sources;
  std::string output;
  SourceOptions source;
  bool exe = false;
  bool header = false;
  bool gpu_only = false;
  std::optional<System> system;
  WindowDefaults window;
  std::string title, author;

  [[nodiscard]] bool makes_program() const { return exe || gpu_only || system; }
  [[nodiscard]] Product product() const {
    if (!makes_program()) return header ? Product::header : Product::bundle;
    return system == System::windows ? Product::windows_program : Product::linux_program;
  }
};

void apply_overrides(Scene& scene, const PackOptions& options) {
  if (!options.title.empty()) scene.credits.title = options.title;
  if (!options.author.empty()) scene.credits.author = options.author;
  if (options.window.size) scene.window.size = options.window.size;
  if (options.window.length) scene.window.length = options.window.length;
  scene.window.full_screen |= options.window.full_screen;
  scene.window.loop |= options.window.loop;
}

// A file that cannot be decoded should fail here, and not on the audience's machine.
void prepare_media(Scene& scene, const PackOptions& options) {
  for (Media& input : scene.media) {
    if (input.state == MediaState::file) {
      if (!media::open_feed(input, {}, media::kAllDecoders))
        (void)media::decode_texture(input, false, media::kAllDecoders);
      if (options.makes_program()) convert_for_player(input, print_message);
      print_message(fmt::format("packing the {} '{}', {} bytes", name_of(input.kind), media::display_name(input),
                                file_bytes(input)));
    }
    // The author's folders are private.
    for (std::string& path : input.paths) path = std::string(media::base_name(path));
  }
}

std::vector<Demo> load_demos(const PackOptions& options) {
  InputFiles inputs;
  SourceOptions source = options.source;
  source.load.goal = compiler::Goal::pack;
  source.load.on_read = [&](const std::string& path) { inputs.add(path); };
  UnusedOptions unused(source.load, true);
  std::vector<Demo> demos;
  for (const std::string& path : options.sources) {
    const sources::Boundary boundary(path, source.load);
    source.load.on_media = [&](const std::string& file) { boundary.check(file); };
    try {
      for (Demo& demo : source.load_all(path)) {
        unused.note(demo.scene, demo.modules);
        apply_overrides(demo.scene, options);
        prepare_media(demo.scene, options);
        demos.push_back(std::move(demo));
      }
    } catch (const Error& error) {
      throw error.in_file(path);
    }
  }
  inputs.refuse_as_output(options.output);
  unused.refuse();
  const auto has_length = [](const Demo& demo) { return demo.scene.window.length.has_value(); };
  if (options.window.loop && std::ranges::none_of(demos, has_length)) {
    refuse_unused("--loop", "the demo has no end; give it one with --length");
  }
  return demos;
}

// The array is named after the file. No text of the demo's own appears, so none can become code.
std::string c_header_of(ByteView bundle, const std::string& path) {
  constexpr std::size_t kBytesPerLine = 20;
  std::string name = Path(path).stem() + "_fplay";
  std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  if (std::isalpha(static_cast<unsigned char>(name.front())) == 0) name.insert(0, "demo_");

  std::string text =
      fmt::format("{2}#ifndef {0}_included\n#define {0}_included\n\nstatic const unsigned char {0}[{1}] = {{\n", name,
                  bundle.size(), kHeaderMark);
  for (std::size_t at = 0; at < bundle.size(); at += kBytesPerLine) {
    fmt::format_to(std::back_inserter(text), "  {},\n",
                   fmt::join(bundle.subspan(at, std::min(kBytesPerLine, bundle.size() - at)), ", "));
  }
  return text + "};\n\n#endif\n";
}

int run_pack(const PackOptions& options) {
  if (options.header && options.makes_program()) {
    throw UsageError("--header cannot go with --exe, --gpu-only or --target");
  }
  check_pack_output(options.output, options.product());
  const std::vector<Demo> demos = load_demos(options);
  const PlayerChoice choice{options.system.value_or(System::gnu_linux), options.gpu_only,
                            std::ranges::all_of(demos, has_plain_media)};
  const Bytes player = options.makes_program() ? read_player(choice) : Bytes();
  Bytes packed;
  try {
    packed = bundle::write(demos);
  } catch (const Error& error) {
    throw error.in_file(options.output);
  }

  AtomicFile file(options.output);
  if (options.header) {
    file.write(bytes_of(c_header_of(packed, options.output)));
  } else {
    file.write(player);
    file.write(packed);
  }
  if (options.makes_program()) {
    file.write(bundle::program_trailer(packed));
    file.make_executable();
  }
  file.commit();
  print_message(fmt::format("wrote {}: {} demo{} in {} bytes{}", options.output, demos.size(),
                            demos.size() == 1 ? "" : "s", packed.size(),
                            player.empty() ? "" : fmt::format(", and a player of {}", player.size())));
  if (options.makes_program() && demos.size() > 1) {
    print_message("it plays the first, or the one that its --demo N names");
  }
  return 0;
}

}  // namespace

void add_pack_command(Command& program) {
  Command& command = program.subcommand("pack", "Write a bundle (.fplay) or a standalone program");
  auto& options = command.state<PackOptions>();
  command.required("SOURCE", options.sources, "Shaders, project folders, playlists or bundles");
  command.required("-o,--output", options.output, "The file to write");
  command.flag("--exe", options.exe, "Write a program: the player with the bundle inside");
  command.flag("--gpu-only", options.gpu_only, "Write a smaller program, with no interpreter to fall back on");
  command.choice("--target", options.system, {{"linux", System::gnu_linux}, {"windows", System::windows}},
                 "Write a program for this system");
  command.flag("--header", options.header, "Write the bundle as a C array");
  command.text("--title", options.title, "TEXT", "The title, in place of the source's");
  command.text("--author", options.author, "TEXT", "The author, in place of the source's");
  add_size_option(command, options.window.size, "The size that its window opens at");
  command.flag("--full-screen", options.window.full_screen, "It opens on the whole screen");
  command.real("--length", 0.001, 1e9, into(options.window.length), "It ends after this many seconds");
  command.flag("--loop", options.window.loop, "At its end it starts again");
  options.source.declare(command, Missing::error);
  command.on_run([&options] { return run_pack(options); });
}

}  // namespace fragplay::cli
