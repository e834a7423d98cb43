#include <fmt/format.h>

#include <cstdio>

#include "base/numbers.h"
#include "commands.h"
#include "cpu/tracing_interpreter.h"
#include "options/scene_options.h"
#include "playback/playback.h"
#include "source_options.h"

namespace fragplay::cli {
namespace {

struct DumpOptions {
  std::string source;
  SourceOptions sources;
  SceneOptions scene;
  std::optional<cpu::TracingInterpreter::Pixel> traced;
};

cpu::TracingInterpreter::Pixel parse_pixel(const std::string& text) {
  const auto pixel = parse_pair(text, ",");
  if (!pixel) throw UsageError("--trace takes a pixel such as 160,90, not '" + text + "'");
  return {pixel->front(), pixel->back()};
}

void dump(DumpOptions& options) {
  const auto demo = std::make_shared<const Demo>(options.sources.load_scene(options.source, options.scene.time));
  const Size size = options.scene.size_for(demo->scene);
  if (options.traced && (options.traced->x >= size.width || options.traced->y >= size.height)) {
    throw UsageError(fmt::format("--trace names a pixel outside the picture of {}x{}", size.width, size.height));
  }

  cpu::TracingInterpreter interpreter({}, [](const std::string& lines) { std::fputs(lines.c_str(), stdout); });
  Playback playback(demo, media::kAllDecoders, interpreter, size);
  const FixedTimeline timeline = options.scene.timeline();
  const int last_frame = options.traced ? options.scene.frames.value_or(1) - 1 : 0;
  for (int frame = 0; frame < last_frame; ++frame) playback.draw_frame(timeline.input(frame));

  options.traced ? interpreter.trace(*options.traced) : interpreter.list();
  playback.observe_passes([&](int pass) { fmt::print("; pass {}\n", printable(demo->scene.passes[pass].name)); });
  playback.draw_frame(timeline.input(last_frame));
}

}  // namespace

void add_dump_command(Command& program) {
  Command& command = program.subcommand("dump", "Print the interpreter's listing, or what one pixel computes");
  auto& options = command.state<DumpOptions>();
  command.required("SOURCE", options.source, "A shader file, a project folder or a bundle");
  command.custom(
      "--trace", "X,Y", [&options](const std::string& text) { options.traced = parse_pixel(text); },
      "Print each value that this pixel, counted from the bottom left, computes in the last frame");
  options.sources.declare(command, Missing::blank);
  options.sources.load.sound = compiler::Sound::skip;
  add_scene_options(command, options.scene);
  command.on_run([&options] {
    try {
      dump(options);
    } catch (const Error& error) {
      throw error.in_file(options.source);
    }
    return 0;
  });
}

}  // namespace fragplay::cli
