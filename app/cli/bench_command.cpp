#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "backend/supervise.h"
#include "base/path.h"
#include "commands.h"
#include "line_profile.h"
#include "options/scene_options.h"
#include "playback/clock.h"
#include "playback/playback.h"
#include "renderer_options.h"
#include "source_options.h"

namespace fragplay::cli {
namespace {

// Without --frames, a run goes on for this long, within these counts.
constexpr double kBenchSeconds = 1;
constexpr int kFewestBenchFrames = 3;
constexpr int kMostBenchFrames = 300;

struct BenchOptions {
  std::string source;
  SourceOptions sources;
  SceneOptions scene;
  BackendOptions backend;
  double timeout = kUsualTimeout;
  bool json = false;
  bool lines = false;
};

// In seconds.
struct BenchTimes {
  std::string renderer;
  Size size;
  double compile = 0, load = 0, first_draw = 0;
  std::vector<double> frames;
  std::vector<std::vector<double>> passes;  // for each of Scene::passes, its time in each frame
  std::optional<std::vector<LineShare>> lines;

  [[nodiscard]] double first_frame() const { return compile + load + first_draw; }
};

class Stopwatch {
 public:
  // The seconds since the last lap.
  double lap() {
    const double now = steady_seconds();
    return now - std::exchange(last_, now);
  }

 private:
  double last_ = steady_seconds();
};

// The value that a `share` of the times lie below.
double milliseconds_at(std::vector<double> times, double share) {
  std::sort(times.begin(), times.end());
  return 1000 * times[static_cast<std::size_t>(std::lround(share * static_cast<double>(times.size() - 1)))];
}

void time_frames(const BenchOptions& options, Playback& playback, Renderer& renderer, BenchTimes& times) {
  const FixedTimeline timeline = options.scene.timeline();
  const double give_up = steady_seconds() + kBenchSeconds;
  Stopwatch watch;
  for (int frame = 1; frame <= options.scene.frames.value_or(kMostBenchFrames); ++frame) {
    playback.draw_frame(timeline.input(frame));
    renderer.finish();
    times.frames.push_back(watch.lap());
    if (!options.scene.frames && frame >= kFewestBenchFrames && steady_seconds() > give_up) break;
  }
}

// Waiting for each pass slows a GPU down, so the same frames are drawn again for this.
void time_passes(const BenchOptions& options, Playback& playback, Renderer& renderer, BenchTimes& times) {
  const FixedTimeline timeline = options.scene.timeline();
  playback.draw_frame(timeline.input(0));
  times.passes.assign(playback.demo().scene.passes.size(), std::vector<double>(times.frames.size()));
  Stopwatch watch;
  double* running = nullptr;
  const auto end_pass = [&] {
    renderer.finish();
    const double seconds = watch.lap();
    if (running) *running = seconds;
    running = nullptr;
  };
  for (int frame = 1; frame <= std::ssize(times.frames); ++frame) {
    playback.observe_passes([&](int pass) {
      end_pass();
      running = &times.passes[pass][frame - 1];
    });
    playback.draw_frame(timeline.input(frame));
    end_pass();
  }
  playback.observe_passes({});
}

// Those of the last frame. One that is drawn only now and then, as a cube may be, takes no part.
std::vector<CapturedPass> capture_passes(const Playback& playback, Renderer& renderer, const BenchTimes& times) {
  std::vector<CapturedPass> passes;
  for (int pass = 0; pass < std::ssize(times.passes); ++pass) {
    if (times.passes[pass].back() > 0) passes.push_back({pass, debug::capture(renderer, playback.last_inputs(pass))});
  }
  return passes;
}

void print_bench_json(const Scene& scene, const BenchTimes& times) {
  using Json = nlohmann::ordered_json;
  Json passes = Json::array();
  for (std::size_t pass = 0; pass < times.passes.size(); ++pass) {
    passes.push_back({{"name", scene.passes[pass].name}, {"ms", milliseconds_at(times.passes[pass], 0.5)}});
  }
  Json report{{"renderer", times.renderer},
              {"width", times.size.width},
              {"height", times.size.height},
              {"first_frame_ms", 1000 * times.first_frame()},
              {"compile_ms", 1000 * times.compile},
              {"load_ms", 1000 * times.load},
              {"first_draw_ms", 1000 * times.first_draw},
              {"frames", times.frames.size()},
              {"frame_ms", milliseconds_at(times.frames, 0.5)},
              {"fastest_ms", milliseconds_at(times.frames, 0)},
              {"slowest_ms", milliseconds_at(times.frames, 1)},
              {"passes", passes}};
  if (times.lines) {
    Json& lines = report["lines"] = Json::array();
    for (const LineShare& line : *times.lines)
      lines.push_back({{"file", line.file}, {"line", line.line}, {"share", line.share}});
  }
  fmt::print("{}\n", report.dump(2, ' ', true, Json::error_handler_t::replace));
}

void print_line_shares(const std::vector<LineShare>& lines) {
  constexpr double kLeastShare = 0.005;
  const auto listed = std::span(
      lines.begin(), std::ranges::find_if(lines, [](const LineShare& line) { return line.share < kLeastShare; }));
  const auto place_of = [](const LineShare& line) {
    return fmt::format("{}:{}", printable(Path(line.file).filename()), line.line);
  };
  std::size_t width = 0;
  double rest = 1;
  for (const LineShare& line : listed) width = std::max(width, place_of(line).size());
  fmt::print("lines, on the interpreter\n");
  for (const LineShare& line : listed) {
    fmt::print("{:7.1f}%  {:<{}}  {:.100}\n", 100 * line.share, place_of(line), width, printable(line.code));
    rest -= line.share;
  }
  fmt::print("{:7.1f}%  all other lines, and storing the pixels\n", 100 * std::max(rest, 0.0));
}

void print_bench_table(const Scene& scene, const BenchTimes& times) {
  const double median = milliseconds_at(times.frames, 0.5);
  fmt::print("{} at {} x {}\n", printable(times.renderer), times.size.width, times.size.height);
  fmt::print("first frame   {:9.2f} ms  (compile {:.1f}, load {:.1f}, draw {:.1f})\n", 1000 * times.first_frame(),
             1000 * times.compile, 1000 * times.load, 1000 * times.first_draw);
  fmt::print("later frames  {:9.2f} ms  (median of {}, from {:.2f} to {:.2f}; {:.1f} a second)\n", median,
             times.frames.size(), milliseconds_at(times.frames, 0), milliseconds_at(times.frames, 1), 1000 / median);
  for (std::size_t pass = 0; pass < times.passes.size(); ++pass) {
    fmt::print("  {:<12}{:9.2f} ms\n", printable(scene.passes[pass].name), milliseconds_at(times.passes[pass], 0.5));
  }
  if (times.lines) print_line_shares(*times.lines);
}

int run_bench(BenchOptions& options, const cpu::Options& interpreter) {
  options.sources.load.sound = compiler::Sound::skip;
  options.sources.load.keeps_source = options.lines;
  Stopwatch watch;
  const auto demo = std::make_shared<const Demo>(options.sources.load_scene(options.source, options.scene.time));
  const double compile = watch.lap();
  if (options.lines && !demo->source) {
    throw Error(options.source, "holds no source, and so has no lines",
                "name the shader or project that it was made from");
  }
  Backend backend(options.backend, print_message);
  BenchTimes times;
  std::vector<CapturedPass> captured;
  try {
    supervise(backend, options.timeout, [&](Renderer& renderer, Watchdog& watchdog) {
      times = {renderer.description(), options.scene.size_for(demo->scene), compile};
      Playback playback(demo, media::kAllDecoders, renderer, times.size);
      playback.observe_passes([&](int pass) { watchdog.note_pass(demo->scene.passes[pass].name); });
      times.load = watch.lap();
      playback.draw_frame(options.scene.timeline().input(0));
      renderer.finish();
      times.first_draw = watch.lap();
      time_frames(options, playback, renderer, times);
      if (demo->scene.passes.size() == 1) {
        times.passes = {times.frames};
      } else {
        time_passes(options, playback, renderer, times);
      }
      if (options.lines) captured = capture_passes(playback, renderer, times);
    });
    if (options.lines) times.lines = profile_lines(*demo->source, captured, interpreter.simd);
  } catch (const Error& error) {
    throw error.in_file(options.source);
  }
  (options.json ? print_bench_json : print_bench_table)(demo->scene, times);
  return 0;
}

}  // namespace

void add_bench_command(Command& program) {
  Command& command = program.subcommand("bench", "Time the first frame, the later frames and each pass");
  auto& options = command.state<BenchOptions>();
  command.required("SOURCE", options.source, "A shader, Shadertoy JSON file, project folder, bundle or module");
  command.flag("--json", options.json, "Print JSON");
  command.flag("--lines", options.lines, "Also give each source line's share of the interpreter's time");
  add_scene_options(command, options.scene);
  add_timeout_option(command, options.timeout);
  options.sources.declare(command, Missing::stand_in);
  const cpu::Options& interpreter = add_renderer_options(command, options.backend);
  command.on_run([&] { return run_bench(options, interpreter); });
}

}  // namespace fragplay::cli
