#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "base/files.h"
#include "base/input_files.h"
#include "base/numbers.h"
#include "base/path.h"
#include "base/system/process.h"
#include "commands.h"
#include "export/capture.h"
#include "export/image_sinks.h"
#include "export/raw_sink.h"
#include "export/soundtrack.h"
#include "export/video_sink.h"
#include "options/scene_options.h"
#include "playback/sound_pass.h"
#include "progress_bar.h"
#include "renderer_options.h"
#include "source_options.h"
#include "unused_options.h"

namespace fragplay::cli {
namespace {

constexpr double kUsualFilmSeconds = 10;

struct FrameRange {
  int first = 0, last = 0;
};

struct RenderOptions {
  std::string source, output;
  SourceOptions sources;
  SceneOptions scene;
  BackendOptions backend;
  std::optional<double> duration;
  std::optional<FrameRange> range;
  std::optional<int> supersample;
  std::optional<double> draft;
  double timeout = kUsualTimeout;
};

// What the name after -o asks for.
struct RenderOutput {
  enum class Kind : std::uint8_t { raw, image, numbered_images, video, sound };

  Kind kind = Kind::raw;
  ImageEncoder encode = nullptr;
  VideoFormat video = VideoFormat::mp4;

  [[nodiscard]] bool is_gif() const { return kind == Kind::video && video == VideoFormat::gif; }
  [[nodiscard]] bool has_sound() const { return kind == Kind::sound || (kind == Kind::video && !is_gif()); }
};

RenderOutput render_output_for(const std::string& path) {
  using Kind = RenderOutput::Kind;
  if (path == "-") return {};
  std::string extension = Path(path).extension();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  const Kind images = NumberedPath::parse(path) ? Kind::numbered_images : Kind::image;
  if (extension == ".png") return {images, encode_png};
  if (extension == ".exr") return {images, encode_exr};
  if (extension == ".wav") return {Kind::sound};
  if (extension == ".mp4") return {.kind = Kind::video, .video = VideoFormat::mp4};
  if (extension == ".webm") return {.kind = Kind::video, .video = VideoFormat::webm};
  if (extension == ".gif") return {.kind = Kind::video, .video = VideoFormat::gif};
  throw UsageError(fmt::format("-o takes a .png, .exr, .mp4, .webm, .gif or .wav file, or -, not '{}'", path));
}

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

// The length of the whole film, of which --range may take a part.
int film_frames(const RenderOptions& options, const RenderOutput& output, const Scene& scene, double fps) {
  using Kind = RenderOutput::Kind;
  if (options.scene.frames) return *options.scene.frames;
  if (options.duration) return frames_in(*options.duration, fps);
  if (options.range) return options.range->last + 1;
  if (output.kind == Kind::image || output.kind == Kind::raw) return 1;
  return frames_in(scene.window.length.value_or(output.kind == Kind::sound ? kSoundSeconds : kUsualFilmSeconds), fps);
}

Shot plan_shot(const RenderOptions& options, const RenderOutput& output, const Scene& scene) {
  Shot shot{.size = options.scene.size_for(scene),
            .timeline = options.scene.timeline(),
            .only_last = output.kind == RenderOutput::Kind::image,
            .sampling = {options.supersample.value_or(1), options.draft.value_or(1)},
            .format = output.encode == encode_exr ? TexelFormat::rgba32f : TexelFormat::rgba8,
            .timeout = options.timeout};
  if (output.is_gif() && !options.scene.fps) shot.timeline.fps = kMostGifFps;
  shot.last = film_frames(options, output, scene, shot.timeline.fps) - 1;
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
  }
  if (options.draft) {
    if (options.supersample) throw UsageError("give --draft or --supersample, not both");
    if (output.encode == encode_exr) refuse_unused("--draft", "a draft has 8 bits, and EXR keeps floats");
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
  RenderJob(const RenderOptions& options, const RenderOutput& output, std::shared_ptr<const Demo> demo,
            const Shot& shot)
      : path_(options.output),
        output_(output),
        demo_(std::move(demo)),
        shot_(shot),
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
    const Soundtrack sound(demo_);
    if (sound.silent()) throw Error("", "there is no Sound pass and no music", "write a picture or a video instead");
    sound.write_wav(backend_, shot_, path_, begin_stage("sound"));
  }

  void write_video() {
    Video video{path_, output_.video, shot_.size, shot_.timeline.fps, demo_->scene.credits, "", shot_.timeout};
    std::optional<AtomicFile> sound_file;  // never committed, so it is removed
    if (output_.has_sound()) {
      if (const Soundtrack sound(demo_); !sound.silent()) {
        video.sound_path = sound_file.emplace(path_ + ".sound").hand_over();
        sound.write_wav(backend_, shot_, video.sound_path, begin_stage("sound"));
      }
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

int run_render(RenderOptions& options) {
  if (options.duration && options.scene.frames) throw UsageError("give --duration or --frames, not both");
  const RenderOutput output = render_output_for(options.output);
  if (output.kind == RenderOutput::Kind::video) check_can_write_video(options.output);
  refuse_unused_options(options, output);
  if (options.draft) options.backend.kind = BackendKind::cpu;

  sources::LoadOptions& load = options.sources.load;
  InputFiles inputs;
  load.sound = output.has_sound() ? compiler::Sound::required : compiler::Sound::skip;
  load.on_read = [&](const std::string& path) { inputs.add(path); };
  const auto demo = std::make_shared<const Demo>(options.sources.load_one(options.source));
  UnusedOptions unused(load, output.has_sound());
  unused.note(demo->scene, demo->modules);
  unused.refuse();

  const Shot shot = plan_shot(options, output, demo->scene);
  if (output.kind == RenderOutput::Kind::numbered_images) {
    refuse_inputs_among(*NumberedPath::parse(options.output), shot, inputs);
  } else if (output.kind != RenderOutput::Kind::raw) {
    inputs.refuse_as_output(options.output);
  }

  RenderJob job(options, output, demo, shot);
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
                   "x.png or x.exr: the last frame; x%04d.png: every frame; x.mp4, x.webm, x.gif, x.wav; "
                   "-: raw RGBA8 frames, top row first");
  add_scene_options(command, options.scene);
  command.real("--duration", 1e-6, 1e9, into(options.duration), "How many seconds to run, in place of --frames");
  command.custom(
      "--range", "A:B", [&options](const std::string& text) { options.range = parse_frame_range(text); },
      "Only frames A to B, both included, just as a whole run gives them");
  command.integer("--supersample", 1, kMostSupersample, into(options.supersample), "Average N x N samples a pixel");
  command.real("--draft", 0.001, 1, into(options.draft),
               "Shade the Image pass adaptively on the interpreter, in about this share of its time");
  add_timeout_option(command, options.timeout);
  options.sources.declare(command, Missing::error);
  add_renderer_options(command, options.backend);
  command.on_run([&options] { return run_render(options); });
}

}  // namespace fragplay::cli
