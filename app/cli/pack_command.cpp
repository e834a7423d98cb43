#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <set>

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
#include "playback/host_memory.h"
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
  std::optional<double> fade;
  bool shuffle = false;

  [[nodiscard]] Product product() const {
    if (system == System::web) return Product::page;
    if (system == System::windows) return Product::windows_program;
    if (exe || gpu_only || system) return Product::linux_program;
    if (header) return Product::header;
    return is_page_name(output) ? Product::page : Product::bundle;
  }
  [[nodiscard]] bool has_player() const { return product() != Product::bundle && product() != Product::header; }
};

void apply_overrides(Scene& scene, const PackOptions& options) {
  if (!options.title.empty()) scene.credits.title = options.title;
  if (!options.author.empty()) scene.credits.author = options.author;
  if (options.window.size) scene.window.size = options.window.size;
  scene.window.full_screen |= options.window.full_screen;
  scene.window.loop |= options.window.loop;
}

// A file that cannot be decoded should fail here, and not on the audience's machine.
void prepare_media(Scene& scene, const PackOptions& options, const Notify& notify) {
  for (Media& input : scene.media) {
    if (input.state == MediaState::file) {
      if (!media::open_feed(input, {}, media::kAllDecoders))
        (void)media::decode_texture(input, false, media::kAllDecoders);
      if (options.has_player()) convert_for_player(input, notify);
      notify(fmt::format("packing the {} '{}', {} bytes", name_of(input.kind), media::display_name(input),
                         file_bytes(input)));
    }
    // The author's folders are private.
    for (std::string& path : input.paths) path = std::string(media::base_name(path));
  }
}

// Loads what is to be packed, and makes it ready.
class DemoGatherer {
 public:
  explicit DemoGatherer(const PackOptions& options)
      : options_(options), source_(options.source), unused_(source_.load, true) {
    source_.load.goal = compiler::Goal::pack;
    source_.load.on_read = [this](const std::string& path) { inputs_.add(path); };
  }

  std::vector<Demo> gather() {
    const std::vector<sources::Playlist::Entry> scenes = list_entries();
    const bool makes_show = options_.window.length && scenes.size() > 1;
    if (makes_show) {
      add_show_of(scenes);
    } else {
      add_each_of(scenes);
    }
    inputs_.refuse_as_output(options_.output);
    unused_.refuse();
    if (options_.fade && !makes_show) refuse_unused("--fade", "it goes with several sources and --length");
    if (options_.shuffle && std::ranges::none_of(demos_, [](const Demo& demo) { return demo.show != nullptr; })) {
      refuse_unused("--shuffle", "this is no show; several sources and --length make one");
    }
    const auto has_length = [](const Demo& demo) { return demo.scene.window.length.has_value(); };
    if (options_.window.loop && std::ranges::none_of(demos_, has_length)) {
      refuse_unused("--loop", "the demo has no end; give it one with --length");
    }
    return std::move(demos_);
  }

 private:
  std::vector<sources::Playlist::Entry> list_entries() {
    std::vector<sources::Playlist::Entry> entries;
    for (const std::string& path : options_.sources) {
      try {
        const auto playlist = sources::Playlist::open(path, source_.load.on_read);
        const auto boundary = std::make_shared<const sources::Boundary>(path, source_.load);
        for (const std::size_t index : source_.all_chosen(playlist)) {
          entries.push_back(playlist.entries()[index]);
          boundaries_.push_back(boundary);
        }
      } catch (const Error& error) {
        throw error.in_file(path);
      }
    }
    return entries;
  }

  // Each entry keeps to the boundary of its own source.
  [[nodiscard]] sources::LoadOptions for_entry(std::size_t index, sources::LoadOptions options) const {
    options.on_media = [boundary = boundaries_[index]](const std::string& file) { boundary->check(file); };
    return options;
  }

  void add_show_of(std::vector<sources::Playlist::Entry> scenes) {
    for (std::size_t index = 0; index < scenes.size(); ++index) {
      scenes[index].read = [this, index, read = scenes[index].read](const sources::LoadOptions& options) {
        return read(for_entry(index, options));
      };
    }
    if (options_.fade > options_.window.length) throw UsageError("--fade cannot be longer than --length");
    const Clip model{.length = *options_.window.length, .fade = options_.fade.value_or(0)};
    Demo show = sources::Playlist::in_turn(scenes, model).load(0, source_.load);
    show.scene.credits.title = Path(options_.output).stem();
    add(std::move(show));
  }

  void add_each_of(const std::vector<sources::Playlist::Entry>& entries) {
    std::uint64_t media_bytes = 0;  // Each demo has its own copy of a file that a bundle holds once.
    for (std::size_t index = 0; index < entries.size(); ++index) {
      try {
        const sources::LoadOptions options = for_entry(index, source_.load);
        Demo demo = sources::make_demo(entries[index].read(options), options);
        for (const Media& input : demo.scene.media) media_bytes += file_bytes(input);
        if (media_bytes > memory_budget()) {
          throw Error("",
                      "has demos whose media are past the limit of half of the memory, " + mebibytes(memory_budget()),
                      "choose one with --demo");
        }
        if (options_.window.length && demo.show) refuse_unused("--length", "a show is as long as its scenes together");
        if (options_.window.length) demo.scene.window.length = options_.window.length;
        add(std::move(demo));
      } catch (const Error& error) {
        throw error.in_file(entries[index].path);
      }
    }
  }

  void add(Demo demo) {
    unused_.note(demo);
    apply_overrides(demo.scene, options_);
    prepare_media(demo.scene, options_, print_message);
    if (demo.show) demo.show = prepared(demo.show);
    demos_.push_back(std::move(demo));
  }

  // Its parts are made ready one at a time, as they are written.
  [[nodiscard]] std::shared_ptr<const Show> prepared(const std::shared_ptr<const Show>& show) const {
    const auto ready = std::make_shared<Show>(*show);
    ready->shuffle |= options_.shuffle;
    for (Clip& clip : ready->clips) {  // A folder's name may end in a slash.
      clip.name = std::string(media::base_name(clip.name.substr(0, clip.name.find_last_not_of("/\\") + 1)));
    }
    const Notify once = [told = std::make_shared<std::set<std::string>>()](const std::string& message) {
      if (told->insert(message).second) print_message(message);
    };
    ready->load_part = [show, once, &options = options_](std::size_t index) {
      Demo part = show->load_part(index);
      prepare_media(part.scene, options, once);
      return part;
    };
    return ready;
  }

  const PackOptions& options_;
  SourceOptions source_;
  InputFiles inputs_;
  UnusedOptions unused_;
  std::vector<std::shared_ptr<const sources::Boundary>> boundaries_;  // one for each entry
  std::vector<Demo> demos_;
};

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

void check_options_agree(const PackOptions& options) {
  if (options.header && options.has_player()) throw UsageError("--header cannot go with --exe, --gpu-only or --target");
  if (options.product() != Product::page) return;
  if (options.exe || options.gpu_only) throw UsageError("--target web cannot go with --exe or --gpu-only");
  if (options.window.size) refuse_unused("--size", "a page fills its frame");
  if (options.window.full_screen) refuse_unused("--full-screen", "a browser leaves that to its user");
}

// These return the size of the player in the file.
std::size_t write_program(const Bytes& packed, const std::vector<Demo>& demos, const PackOptions& options) {
  const Bytes player = read_player({options.system.value_or(System::gnu_linux), options.gpu_only,
                                    options.gpu_only && std::ranges::all_of(demos, has_plain_media)});
  AtomicFile file(options.output);
  file.write(player);
  file.write(packed);
  file.write(bundle::program_trailer(packed));
  file.make_executable();
  file.commit();
  return player.size();
}

std::size_t write_page(const Bytes& packed, const PackOptions& options) {
  const page::Player player = read_web_player();
  try {
    const page::Page page = page::write(packed, player);
    write_file(options.output, bytes_of(page.html));
    return page.player_bytes;
  } catch (const Error& error) {
    throw error.in_file(options.sources.size() == 1 ? options.sources.front() : options.output);
  }
}

int run_pack(const PackOptions& options) {
  check_options_agree(options);
  check_pack_output(options.output, options.product());
  const std::vector<Demo> demos = DemoGatherer(options).gather();
  Bytes packed;
  try {
    packed = bundle::write(demos);
  } catch (const Error& error) {
    throw error.in_file(options.output);
  }

  std::size_t player_bytes = 0;
  switch (options.product()) {
    case Product::bundle: write_file(options.output, packed); break;
    case Product::header: write_file(options.output, bytes_of(c_header_of(packed, options.output))); break;
    case Product::page: player_bytes = write_page(packed, options); break;
    case Product::linux_program:
    case Product::windows_program: player_bytes = write_program(packed, demos, options); break;
  }
  const std::string content = demos.size() == 1 && demos.front().show
                                  ? fmt::format("a show of {} scenes", demos.front().show->clips.size())
                                  : fmt::format("{} demo{}", demos.size(), demos.size() == 1 ? "" : "s");
  print_message(fmt::format("wrote {}: {} in {} bytes{}", options.output, content, packed.size(),
                            player_bytes == 0 ? "" : fmt::format(", and a player of {}", player_bytes)));
  if (options.has_player() && demos.size() > 1) {
    print_message(fmt::format("it plays the first, or the one that {} names; with --length it would play all in turn",
                              options.product() == Product::page ? "#demo=N in its address" : "its --demo N"));
  }
  return 0;
}

}  // namespace

void add_pack_command(Command& program) {
  Command& command = program.subcommand("pack", "Write a bundle (.fplay), a standalone program or a web page (.html)");
  auto& options = command.state<PackOptions>();
  command.required("SOURCE", options.sources, "Shaders, project folders, playlists or bundles");
  command.required("-o,--output", options.output, "The file to write");
  command.flag("--exe", options.exe, "Write a program: the player with the bundle inside");
  command.flag("--gpu-only", options.gpu_only, "Write a smaller program, with no interpreter to fall back on");
  command.choice("--target", options.system,
                 {{"linux", System::gnu_linux}, {"windows", System::windows}, {"web", System::web}},
                 "Write a program for this system, or a web page");
  command.flag("--header", options.header, "Write the bundle as a C array");
  command.text("--title", options.title, "TEXT", "The title, in place of the source's");
  command.text("--author", options.author, "TEXT", "The author, in place of the source's");
  add_size_option(command, options.window.size, "The size that its window opens at");
  command.flag("--full-screen", options.window.full_screen, "It opens on the whole screen");
  command.real("--length", 0.001, 1e9, into(options.window.length),
               "It ends after this many seconds; several sources play in turn, each for so long");
  command.real("--fade", 0, 1e9, into(options.fade), "Each of those fades in for this many seconds");
  command.flag("--shuffle", options.shuffle, "A show plays its scenes in another order each time round");
  command.flag("--loop", options.window.loop, "At its end it starts again");
  options.source.declare(command, Missing::error);
  command.on_run([&options] { return run_pack(options); });
}

}  // namespace fragplay::cli
