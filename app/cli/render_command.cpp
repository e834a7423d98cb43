#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

#include "base/files.h"
#include "base/input_files.h"
#include "base/numbers.h"
#include "base/path.h"
#include "base/system/process.h"
#include "commands.h"
#include "export/film_camera.h"
#include "export/raw_sink.h"
#include "export/soundtrack.h"
#include "filter_input.h"
#include "media/music.h"
#include "media/stock.h"
#include "options/scene_options.h"
#include "playback/synthesiser.h"
#include "progress_bar.h"
#include "render_output.h"
#include "renderer_options.h"
#include "source_options.h"
#include "sources/take_file.h"
#include "spirv/passes/specialise.h"
#include "unused_options.h"

namespace fragplay::cli {
namespace {

constexpr double kUsualFilmSeconds = 10;

struct FrameRange {
  int first = 0, last = 0;
};

struct RenderOptions {
  std::string source, output, input, replay;
  SourceOptions sources;
  SceneOptions scene;
  BackendOptions backend;
  std::optional<double> duration;
  std::optional<FrameRange> range;
  std::optional<int> supersample;
  std::optional<double> draft;
  std::optional<int> moments, accumulate;
  std::optional<double> shutter;
  EncodingOptions encoding;
  double timeout = kUsualTimeout;
};

FrameRange parse_frame_range(const std::string& text) {
  const auto [first, last] = parse_pair(text, ":").value_or(std::array{0, -1});
  if (last < first || last >= kMostFrames) {
    throw UsageError(fmt::format("--range takes the first and the last frame, as 0:99, not '{}'", text));
  }
  return {first, last};
}

int frames_in(double seconds, double fps) {
  const double frames = std::max(1.0, std::round(seconds * fps));
  if (frames > kMostFrames) throw UsageError(fmt::format("{} s is past the limit of {} frames", seconds, kMostFrames));
  return static_cast<int>(frames);
}

// What the film follows, where no option says otherwise.
struct Material {
  std::shared_ptr<const Demo> demo;
  std::optional<media::Footage> footage;
  std::shared_ptr<const Take> take;
};

// Shadertoy's own music is only something to react to. Empty if there is no other.
std::optional<double> song_seconds(const Scene& scene) {
  Scene songs;
  std::ranges::copy_if(scene.media, std::back_inserter(songs.media),
                       [](const Media& input) { return media::is_heard(input) && !media::find_stock(input); });
  if (songs.media.empty()) return std::nullopt;
  return media::Music(songs, media::kAllDecoders).seconds();
}

// The length of the whole film, of which --range may take a part.
int film_frames(const RenderOptions& options, const RenderOutput& output, const Material& material,
                const FixedTimeline& timeline) {
  using Kind = RenderOutput::Kind;
  const auto until = [&](double end) { return frames_in(end - timeline.start, timeline.fps); };
  if (options.scene.frames) return *options.scene.frames;
  if (options.duration) return frames_in(*options.duration, timeline.fps);
  if (options.range) return options.range->last + 1;
  if (output.kind == Kind::image) return 1;
  if (material.take) return until(material.take->end);
  if (material.footage && material.footage->motion) return until(material.footage->motion->seconds);
  if (output.kind == Kind::raw) return 1;
  const Scene& scene = material.demo->scene;
  if (material.demo->show && !scene.window.loop) return until(material.demo->show->length());
  if (scene.window.length) return frames_in(*scene.window.length, timeline.fps);
  if (const std::optional<double> song = song_seconds(scene)) return until(*song);
  return frames_in(output.kind == Kind::sound ? kSoundSeconds : kUsualFilmSeconds, timeline.fps);
}

Shot plan_shot(const RenderOptions& options, const RenderOutput& output, const Material& material) {
  const int bits = output.encoding.bits;
  const Exposure exposure{.supersample = options.supersample.value_or(1),
                          .draft = options.draft.value_or(1),
                          .moments = options.moments.value_or(1),
                          .shutter = options.shutter.value_or(Exposure().shutter),
                          .accumulate = options.accumulate,
                          .take = material.take};
  Shot shot{
      .size = options.scene.size_for(material.demo->scene),
      .timeline = options.scene.timeline(),
      .only_last = output.kind == RenderOutput::Kind::image,
      .canvas = {bits > 8 ? TexelFormat::rgba32f : TexelFormat::rgba8, output.encoding.alpha, bits > 8 && bits < 32},
      .timeout = options.timeout,
      .create_camera = [exposure](ShowPlayback& playback, const Shot& own) {
        return create_film_camera(playback, own, exposure);
      }};
  if (material.footage && !options.scene.size) shot.size = material.footage->size;
  if (!options.scene.fps) {
    if (material.footage && material.footage->motion) shot.timeline.fps = material.footage->motion->fps;
    if (output.is_gif()) shot.timeline.fps = std::min(shot.timeline.fps, kMostGifFps);
  }
  shot.last = film_frames(options, output, material, shot.timeline) - 1;
  if (options.range) {
    if (options.range->first > shot.last) {
      throw UsageError(fmt::format("--range starts after the last frame, which is {}", shot.last));
    }
    shot.first = options.range->first;
    shot.last = std::min(shot.last, options.range->last);
  }
  return shot;
}

void refuse_unused_options(const RenderOptions& options, const RenderOutput& output) {
  if (output.kind == RenderOutput::Kind::sound) {
    const std::string why = "a sound file has no picture";
    if (options.scene.size) refuse_unused("--size", why);
    if (options.scene.mouse) refuse_unused("--mouse", why);
    if (options.supersample) refuse_unused("--supersample", why);
    if (options.draft) refuse_unused("--draft", why);
    if (options.moments) refuse_unused("--motion-blur", why);
    if (options.accumulate) refuse_unused("--accumulate", why);
    if (!options.replay.empty()) refuse_unused("--replay", why);
  }
  if (options.shutter && !options.moments) refuse_unused("--shutter", "it goes with --motion-blur");
  if (options.scene.mouse && !options.replay.empty()) throw UsageError("give --mouse or --replay, not both");
  if (options.draft) {
    if (options.supersample) throw UsageError("give --draft or --supersample, not both");
    if (output.encoding.bits > 8) refuse_unused("--draft", "a draft has 8 bits, and this file has more");
    if (output.encoding.alpha) throw UsageError("give --draft or --alpha, not both");
    if (options.backend.kind == BackendKind::vulkan) refuse_unused("--draft", "only the interpreter makes drafts");
  }
  if (options.backend.kind == BackendKind::cpu || options.draft) {
    const std::string why = options.draft ? "--draft takes no GPU" : "--backend cpu takes no GPU";
    if (options.backend.gpu) refuse_unused("--gpu", why);
    if (options.backend.pipeline.has_value()) refuse_unused("--pipeline", why);
  }
}

// Before the first frame, so that nothing is half done. There may be far more frames than files.
void refuse_inputs_among(const NumberedPath& path, const Shot& shot, const InputFiles& inputs) {
  const std::string folder = system::folder_part(path.with(0)) + ".";
  std::error_code failure;
  for (std::filesystem::directory_iterator file(Path(folder).for_library(), failure), end; file != end;
       file.increment(failure)) {
    const std::optional<int> number = path.number_in(Path(file->path()).filename());
    if (number && *number >= shot.first && *number <= shot.last) inputs.refuse_as_output(path.with(*number));
  }
  // A folder may take files without letting anyone list them.
  if (failure != std::errc::permission_denied) return;
  for (int number = shot.first; number <= shot.last; ++number) inputs.refuse_as_output(path.with(number));
}

class RenderJob {
 public:
  RenderJob(const RenderOptions& options, RenderOutput output, std::shared_ptr<const Demo> demo, Shot shot)
      : path_(options.output),
        output_(std::move(output)),
        demo_(std::move(demo)),
        shot_(std::move(shot)),
        backend_(options.backend, notify_) {}

  void run() {
    using Kind = RenderOutput::Kind;
    if (output_.kind != Kind::raw) system::catch_interrupts();
    switch (output_.kind) {
      case Kind::raw: return write_frames(*open_raw_output());
      case Kind::image: return write_frames(*open_image_file(path_, output_.encode));
      case Kind::numbered_images:
        return write_frames(*open_numbered_images(*NumberedPath::parse(path_), output_.encode));
      case Kind::video: return write_video();
      case Kind::sound: return write_sound_file();
    }
  }

 private:
  Progress begin_stage(const std::string& label) {
    bar_.emplace(label);
    return [this](double done) { bar_->show(done); };
  }

  void write_frames(FrameSink& sink) {
    render_shot(demo_, media::kAllDecoders, backend_, shot_, sink, begin_stage("frames"));
  }

  void write_sound_file() {
    if (!has_sound(*demo_))
      throw Error("", "there is no Sound pass and no music", "write a picture or a video instead");
    write_soundtrack(demo_, backend_, shot_, path_, begin_stage("sound"));
  }

  void write_video() {
    Video video{path_, output_.video, shot_.size,      shot_.timeline.fps, demo_->scene.credits,
                "",    shot_.timeout, output_.encoding};
    std::optional<AtomicFile> sound_file;  // never committed, so it is removed
    if (output_.has_sound() && has_sound(*demo_)) {
      video.sound_path = sound_file.emplace(path_ + ".sound").hand_over();
      write_soundtrack(demo_, backend_, shot_, video.sound_path, begin_stage("sound"));
    }
    write_frames(*open_video(video, notify_));
  }

  std::optional<ProgressBar> bar_;
  Notify notify_ = [this](const std::string& message) {
    if (bar_) bar_->erase();
    print_message(message);
  };
  std::string path_;
  RenderOutput output_;
  std::shared_ptr<const Demo> demo_;
  Shot shot_;
  Backend backend_;
};

// A bare module has its own say, but a bundle may be from a release that packed no alpha.
void tell_if_alpha_is_lost(const Demo& part) {
  const auto image = std::ranges::find(part.scene.passes, PassKind::image, &Pass::kind);
  if (image == part.scene.passes.end()) return;
  Spirv module = part.modules[image - part.scene.passes.begin()];
  if (spirv::switch_on(module, kKeepsAlphaId)) return;
  print_message(
      "--alpha keeps what this module writes; if an earlier release packed it, that is 1 until it is packed again");
}

void check_take_fits(const Take& take, const std::string& path, const Demo& demo) {
  std::set<std::string> unknown;
  for (const Action& action : take.actions) {
    if (action.kind == Action::Kind::set) unknown.insert(action.parameter);
  }
  if (unknown.empty()) return;
  for_each_part(demo, [&](const Demo& part) {
    for (const Parameter& parameter : part.scene.parameters) unknown.erase(parameter.name);
  });
  if (unknown.empty()) return;
  throw Error(path, fmt::format("sets '{}', and the demo has no such parameter", *unknown.begin()),
              "replay it with the demo that it was made with, or rename the parameter in the take");
}

Material load_material(RenderOptions& options, const RenderOutput& output, InputFiles& inputs) {
  sources::LoadOptions& load = options.sources.load;
  load.sound = output.has_sound() ? compiler::Sound::required : compiler::Sound::skip;
  load.on_read = [&](const std::string& path) { inputs.add(path); };
  Material material;
  if (!options.input.empty()) material.footage = attach_input(options.input, load);
  if (!options.replay.empty()) {
    inputs.add(options.replay);
    material.take = std::make_shared<const Take>(sources::read_take(options.replay));
  }
  material.demo = std::make_shared<const Demo>(options.sources.load_one(options.source));

  UnusedOptions unused(load, output.has_sound());
  unused.note(*material.demo);
  unused.refuse();
  if (output.encoding.alpha) for_each_part(*material.demo, tell_if_alpha_is_lost);
  if (material.take) check_take_fits(*material.take, options.replay, *material.demo);
  return material;
}

int run_render(RenderOptions& options) {
  if (options.duration && options.scene.frames) throw UsageError("give --duration or --frames, not both");
  const RenderOutput output = render_output_for(options.output, options.encoding);
  refuse_unused_options(options, output);
  if (options.draft) options.backend.kind = BackendKind::cpu;

  InputFiles inputs;
  const Material material = load_material(options, output, inputs);
  const Shot shot = plan_shot(options, output, material);
  if (output.kind == RenderOutput::Kind::numbered_images) {
    refuse_inputs_among(*NumberedPath::parse(options.output), shot, inputs);
  } else if (output.kind != RenderOutput::Kind::raw) {
    inputs.refuse_as_output(options.output);
  }

  RenderJob job(options, output, material.demo, shot);
  try {
    job.run();
  } catch (const Error& error) {
    check_not_interrupted();  // a terminal interrupts ffmpeg too, which then seems to have failed
    throw error.in_file(options.source);
  }
  return 0;
}

}  // namespace

void add_render_command(Command& program) {
  Command& command = program.subcommand("render", "Write pictures, video or sound, with no window");
  auto& options = command.state<RenderOptions>();
  command.required("SOURCE", options.source, "A shader, Shadertoy JSON file, project folder, bundle or module");
  command.required("-o,--output", options.output,
                   "x.png, .jpg, .webp or .exr: the last frame; x%04d.png: every frame; x.mp4, .webm, .mov, .mkv, "
                   ".gif or .wav; "
                   "-: raw RGBA8 frames, top row first");
  command.text("--input", options.input, "FILE",
               "A picture or film to filter, in the first image input. Size, rate, length and sound follow it");
  add_scene_options(command, options.scene);
  command.real("--duration", 1e-6, 1e9, into(options.duration), "How many seconds to run, in place of --frames");
  command.custom(
      "--range", "A:B", [&options](const std::string& text) { options.range = parse_frame_range(text); },
      "Only frames A to B, both included, just as a whole run gives them");
  command.integer("--supersample", 1, kMostSupersample, into(options.supersample), "Average N x N samples a pixel");
  command.real("--draft", 0.001, 1, into(options.draft),
               "Shade the Image pass adaptively on the interpreter, in about this share of its time");
  command.integer("--motion-blur", 1, 4096, into(options.moments), "Average N moments of each frame");
  command.real("--shutter", 0.001, 1, into(options.shutter),
               "The share of a frame's time that they span (default: 0.5)");
  command.integer("--accumulate", 1, kMostFrames, into(options.accumulate),
                  "For each frame, start afresh and draw N with the time held still, as path tracers need");
  command.text("--replay", options.replay, "TAKE", "Play the mouse, keys and sliders that --record wrote");
  options.encoding.declare(command);
  add_timeout_option(command, options.timeout);
  options.sources.declare(command, Missing::error);
  add_renderer_options(command, options.backend);
  command.on_run([&options] { return run_render(options); });
}

}  // namespace fragplay::cli
