#include "player/player.h"

#include <cstdio>
#include <limits>

#include "base/files.h"
#include "base/input_files.h"
#include "base/system/process.h"
#include "bundle/bundle.h"
#include "export/image_sinks.h"
#include "export/offscreen.h"
#include "media/substitutes.h"
#include "options/backend_options.h"
#include "options/command_line.h"
#include "options/scene_options.h"
#include "window/play.h"

namespace fragplay::player {
namespace {

struct Options {
  window::Options window;
  SceneOptions scene;
  std::optional<int> threads;
  std::size_t demo = 0;
  std::string output;
  bool windowed = false;
  bool about = false;
};

void add_options(Command& command, Options& options) {
  command.flag("--about", options.about, "Show the credits and licences");
  command.flag("--full-screen", options.window.full_screen, "Start in full screen, whatever the demo prefers");
  command.flag("--windowed", options.windowed, "Start in a window");
  add_monitor_option(command, options.window.monitor);
  command.flag("--mute", options.window.muted, "Play no sound");
  command.integer(
      "--demo", 1, std::numeric_limits<int>::max(), [&options](int number) { options.demo = number - 1; },
      "Which demo, if there are several");
  add_backend_options(command, options.window.backend, options.threads);
  add_scene_options(command, options.scene);
  command.text("-o,--output", options.output, "FILE.png", "Open no window, and write the last frame");
}

void check_output(const Options& options) {
  if (options.output.empty()) return;
  if (!options.output.ends_with(".png") && !options.output.ends_with(".PNG")) {
    throw UsageError("-o takes a .png file; `fragplay render` writes the other formats from this program");
  }
  if (options.window.full_screen || options.windowed || options.window.muted || options.window.monitor) {
    throw UsageError("-o opens no window, so it has no use for --full-screen, --windowed, --monitor or --mute");
  }
}

void print_text(const std::string& text) { std::fputs(printable(text).c_str(), stdout); }

void print_credits(const Demo& demo) {
  const Credits& credits = demo.scene.credits;
  print_text(credits.byline() + "\n");
  for (const std::string* line : {&credits.url, &credits.description}) {
    if (!line->empty()) print_text(*line + "\n");
  }
  print_text("\n");
}

void print_about(const bundle::Reader& reader, const char* notices) {
  for (std::size_t index = 0; index < reader.entries().size(); ++index) {
    if (reader.entries().size() > 1) print_text(std::to_string(index + 1) + ". ");
    for_each_part(reader.demo(index), print_credits);
  }
  print_text(notices);
}

void write_snapshot(const std::shared_ptr<const Demo>& demo, const Options& options) {
  InputFiles inputs;
  inputs.add(system::own_path());
  inputs.refuse_as_output(options.output);
  const Shot shot{.size = options.scene.size_for(demo->scene),
                  .timeline = options.scene.timeline(),
                  .last = options.scene.frames.value_or(1) - 1,
                  .only_last = true};
  Backend backend(options.window.backend, print_message);
  system::catch_interrupts();
  render_shot(demo, options.window.decoders, backend, shot, *open_image_file(options.output, encode_png));
}

void act_on(Options& options, const std::string& program, const Capabilities& capabilities) {
  check_output(options);
  const bundle::Reader reader(read_file(system::own_path()), program);
  if (options.about) return print_about(reader, capabilities.notices);
  if (options.demo >= reader.entries().size()) {
    throw Error(program, "has no demo " + std::to_string(options.demo + 1), "--about lists those that it has");
  }
  const auto demo = std::make_shared<Demo>(reader.demo(options.demo));
  if (options.windowed) demo->scene.window.full_screen = false;
  media::report_substitutes(demo->scene, print_message);

  window::Options& window = options.window;
  window.decoders = capabilities.decoders;
  window.open_audio_device = capabilities.open_audio_device;
  if (capabilities.create_interpreter) {
    window.backend.create_interpreter = [&] { return capabilities.create_interpreter(options.threads); };
  }
  if (!options.output.empty()) return write_snapshot(demo, options);
  window.size = options.scene.size;
  window.transport = options.scene.transport(false);
  window.frames = options.scene.frames;
  window::play(demo, window);
}

}  // namespace

int run(int argc, char** argv, const Capabilities& capabilities) {
  Command program(argv[0], "Plays a shader demo. Esc quits, Space pauses, and F or F11 is for full screen.");
  Options options;
  add_options(program, options);
  program.on_run([&] {
    act_on(options, program.name(), capabilities);
    return 0;
  });
  return run_command_line(program, argc, argv);
}

}  // namespace fragplay::player
