#include "player/player.h"

#include <cstdio>
#include <cstdlib>
#include <new>

#include "base/files.h"
#include "base/input_files.h"
#include "base/system/process.h"
#include "bundle/bundle.h"
#include "export/image_sinks.h"
#include "export/offscreen.h"
#include "media/substitutes.h"
#include "player/options.h"

// The library's own handler would bring in 50 KB of name demangler.
namespace __gnu_cxx {
[[gnu::used]] void __verbose_terminate_handler() { std::abort(); }
}  // namespace __gnu_cxx

namespace fragplay::player {
namespace {

void print_text(const std::string& text) { std::fputs(printable(text).c_str(), stdout); }

void print_about(const bundle::Reader& reader, const Edition& edition) {
  for (std::size_t index = 0; index < reader.entries().size(); ++index) {
    const Demo demo = reader.demo(index);
    const Credits& credits = demo.scene.credits;
    if (reader.entries().size() > 1) print_text(std::to_string(index + 1) + ". ");
    print_text((credits.title.empty() ? "Untitled" : credits.title) + (credits.author.empty() ? "" : ", by ") +
               credits.author + "\n");
    for (const std::string* line : {&credits.url, &credits.description}) {
      if (!line->empty()) print_text(*line + "\n");
    }
    print_text("\n");
  }
  print_text(edition.notices);
}

void write_snapshot(const std::shared_ptr<const Demo>& demo, const window::Options& options, const std::string& path) {
  InputFiles inputs;
  inputs.add(system::own_path());
  inputs.refuse_as_output(path);
  Shot shot{.size = options.size.value_or(demo->scene.window.size.value_or(kUsualPictureSize)),
            .timeline = {.start = options.time},
            .last = options.frames.value_or(1) - 1,
            .only_last = true};
  shot.timeline.fps = options.fps.value_or(shot.timeline.fps);
  shot.timeline.mouse = options.mouse.value_or(shot.timeline.mouse);
  shot.timeline.date = options.date.value_or(shot.timeline.date);
  Backend backend(options.backend, print_message);
  system::catch_interrupts();
  render_shot(demo, backend, shot, *open_image_file(path, encode_png));
}

void act_on(Options options, const char* program, const Edition& edition) {
  if (options.help) return print_text(kHelp);
  const bundle::Reader reader(read_file(system::own_path()), program);
  if (options.about) return print_about(reader, edition);
  if (options.demo >= reader.entries().size()) {
    throw Error(program, "has no demo " + std::to_string(options.demo + 1), "--about lists those that it has");
  }

  const auto demo = std::make_shared<Demo>(reader.demo(options.demo));
  if (options.windowed) demo->scene.window.full_screen = false;
  if (edition.create_interpreter) {
    options.window.backend.create_interpreter = [&] { return edition.create_interpreter(options.threads); };
  }
  media::report_substitutes(demo->scene, print_message);
  if (options.output.empty()) {
    window::play(demo, options.window);
  } else {
    write_snapshot(demo, options.window, options.output);
  }
}

}  // namespace

int run(int argc, char** argv, const Edition& edition) {
  system::connect_terminal();
  try {
    act_on(parse_options(argc, argv), argv[0], edition);
    return 0;
  } catch (const UsageError& error) {
    system::report_failure(error.what());
    return 2;
  } catch (const std::bad_alloc&) {
    system::report_failure("out of memory\n  try a smaller --size, or close other programs");
  } catch (const std::exception& error) {
    system::report_failure(error.what());
  }
  return 1;
}

}  // namespace fragplay::player
