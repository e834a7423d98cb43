#include <fmt/format.h>

#include <cstdio>

#include "base/numbers.h"
#include "commands.h"
#include "cpu/tracing_interpreter.h"
#include "debug/trace.h"
#include "options/scene_options.h"
#include "playback/playback.h"
#include "source_options.h"

namespace fragplay::cli {
namespace {

struct DumpOptions {
  std::string source;
  SourceOptions sources;
  SceneOptions scene;
  std::optional<Pixel> traced;
};

Pixel parse_pixel(const std::string& text) {
  const auto pixel = parse_pair(text, ",");
  if (!pixel) throw UsageError("--trace takes a pixel such as 160,90, not '" + text + "'");
  return {pixel->front(), pixel->back()};
}

void print_trace(const compiler::LinedPass& pass, const debug::CapturedDraw& draw, Pixel pixel) {
  const auto print = [&](std::uint32_t line, const std::string& text) {
    fmt::print("{}: {}\n", printable(debug::place_of(pass, line)), text);
  };
  const debug::PixelTrace trace = debug::trace_pixel(pass, draw, pixel, {}, print);
  fmt::print("result: {}\n", trace.outcome());
  for (const auto& [line, text] : trace.findings) print(line, text);
}

void dump(DumpOptions& options) {
  options.sources.load.keeps_source = options.traced.has_value();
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

  if (!options.traced) {
    interpreter.list();
  } else if (!demo->source) {
    print_message(options.source + " holds no source, so these are the interpreter's own steps");
    interpreter.trace(*options.traced);
  }
  playback.observe_passes([&](int pass) {
    fmt::print("; pass {}\n", printable(demo->scene.passes[pass].name));
    if (!options.traced || !demo->source) return;
    const PassInputs inputs = playback.next_inputs(pass);
    if (options.traced->x >= inputs.target.size.width || options.traced->y >= inputs.target.size.height) return;
    print_trace(compiler::compile_with_lines(*demo->source, pass), debug::capture(interpreter, inputs),
                *options.traced);
    std::fflush(stdout);
  });
  playback.advance(timeline.input(last_frame));
  // A trace needs no picture, and may be wanted because that never ends.
  playback.draw_image({options.traced && demo->source ? Size{} : size});
}

}  // namespace

void add_dump_command(Command& program) {
  Command& command = program.subcommand("dump", "Print what one pixel computes, or the interpreter's listing");
  auto& options = command.state<DumpOptions>();
  command.required("SOURCE", options.source, "A shader file, a project folder or a bundle");
  command.custom(
      "--trace", "X,Y", [&options](const std::string& text) { options.traced = parse_pixel(text); },
      "Print the variables of this pixel, counted from the bottom left, line by line in the last frame");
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
