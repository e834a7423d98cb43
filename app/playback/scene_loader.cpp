#include "playback/scene_loader.h"

#include <algorithm>
#include <utility>

#include "media/music.h"
#include "media/texture.h"
#include "playback/synthesiser.h"

namespace fragplay {

SceneLoader::SceneLoader(std::shared_ptr<const Demo> demo, const media::Decoders& decoders, Renderer& renderer,
                         CanvasKind canvas)
    : demo_(std::move(demo)), decoders_(decoders), renderer_(renderer), canvas_(canvas) {
  if (demo_->show && std::ranges::any_of(demo_->show->clips, &Clip::listens)) find_music();
}

SceneLoader::~SceneLoader() { wait(); }

void SceneLoader::find_music() {
  const Scene& scene = demo_->scene;
  if (has_sound_pass(scene)) {
    const double seconds = std::min<double>(demo_->show->length(), kSoundSeconds);
    media::AudioClip clip{std::vector<std::int16_t>(2 * static_cast<std::size_t>(seconds * kSampleRate + 1))};
    Synthesiser(demo_, decoders_, &renderer_, FixedTimeline().date).compute(0, clip.samples);
    music_ = {.kind = MediaKind::music, .paths = {"music"}, .state = MediaState::file};
    music_->files.push_back(media::wav_file(clip));
  } else if (media::has_own_sound(scene)) {
    music_ = *std::ranges::find_if(scene.media, media::is_heard);
  }
  if (music_) held_music_ = media::decode_audio(*music_, decoders_);
}

std::shared_ptr<const Demo> SceneLoader::with_music(Demo part) const {
  for (Media& input : part.scene.media) {
    if (music_ && media::is_audio(input.kind)) input = *music_;
  }
  return std::make_shared<const Demo>(std::move(part));
}

std::shared_ptr<const Demo> SceneLoader::demo_of(std::size_t clip) const {
  return demo_->show ? with_music(demo_of_clip(*demo_->show, demo_->show->clips[clip])) : demo_;
}

std::unique_ptr<Playback> SceneLoader::load_transition(std::size_t clip) const {
  const std::optional<std::size_t> part = demo_->show ? demo_->show->clips[clip].transition : std::nullopt;
  if (!part) return nullptr;
  return std::make_unique<Playback>(with_music(demo_->show->load_part(*part)), decoders_, renderer_, canvas_);
}

LoadedScene SceneLoader::load(std::size_t clip) const try {
  LoadedScene scene;
  scene.playback = std::make_unique<Playback>(demo_of(clip), decoders_, renderer_, canvas_);
  scene.transition = load_transition(clip);
  return scene;
} catch (Error& error) {
  // Changed in place, because callers tell a failing GPU from a bad module by the error's type.
  if (demo_->show) error = scene_error(error, clip, demo_->show->clips[clip].name);
  throw;
}

void SceneLoader::wait() {
  if (thread_.joinable()) thread_.join();
}

void SceneLoader::load_ahead(std::size_t clip) {
  if (std::exchange(ahead_, clip) == clip) return;
  wait();
  const auto load_it = [this, clip] {
    loaded_ahead_ = {};
    try {
      loaded_ahead_ = load(clip);
    } catch (const std::exception&) {
      return;  // take() tries again, and throws if the cause is still there.
    }
  };
  if (!renderer_.loads_on_any_thread()) return load_it();
  thread_ = std::thread(load_it);
}

LoadedScene SceneLoader::take(std::size_t clip) {
  if (ahead_ != clip) return load(clip);
  wait();
  ahead_.reset();
  return loaded_ahead_.playback ? std::move(loaded_ahead_) : load(clip);
}

}  // namespace fragplay
