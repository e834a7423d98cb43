#include "viewer/thumbnails.h"

#include <algorithm>
#include <utility>

#include "playback/clock.h"
#include "playback/show_playback.h"

namespace fragplay::viewer {
namespace {

constexpr std::size_t kKeptThumbnails = 150;
constexpr double kThumbnailTime = 6;  // many demos fade in from black
constexpr double kThumbnailPatience = 6;

}  // namespace

Thumbnails::Thumbnails(RendererFactory create_renderer, sources::LoadOptions options, std::function<void()> wake)
    : create_renderer_(std::move(create_renderer)), options_(std::move(options)), wake_(std::move(wake)) {
  options_.sound = compiler::Sound::skip;
  options_.notify = [](const std::string&) {};
  options_.settings.clear();
  thread_ = std::thread([this] { run(); });
}

Thumbnails::~Thumbnails() {
  {
    const std::lock_guard lock(mutex_);
    stop_ = true;
    if (renderer_) renderer_->cancel();
  }
  changed_.notify_one();
  thread_.join();
}

void Thumbnails::want(std::vector<Key> visible, Size size) {
  const std::lock_guard lock(mutex_);
  wanted_ = std::move(visible);
  size_ = size;
  ++calls_;
  for (const Key& source : wanted_) {
    if (const auto found = kept_.find(source); found != kept_.end()) found->second.wanted_at = calls_;
  }
  while (kept_.size() > kKeptThumbnails + wanted_.size()) {
    kept_.erase(std::ranges::min_element(kept_, {}, [](const auto& entry) { return entry.second.wanted_at; }));
  }
  if (drawing_ && renderer_) {
    timed_out_ = steady_seconds() > deadline_;
    if (timed_out_ || !std::ranges::contains(wanted_, drawing_)) renderer_->cancel();
  }
  if (next_missing()) changed_.notify_one();
}

const Thumbnail* Thumbnails::find(const Key& source) {
  const std::lock_guard lock(mutex_);
  const auto found = kept_.find(source);
  return found == kept_.end() ? nullptr : &found->second.thumbnail;
}

Thumbnails::Key Thumbnails::next_missing() const {
  const auto found = std::ranges::find_if(wanted_, [this](const Key& source) { return !kept_.contains(source); });
  return found == wanted_.end() ? nullptr : *found;
}

void Thumbnails::run() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return stop_ || next_missing(); });
    if (stop_) return;
    const Key source = drawing_ = next_missing();
    const Size size = size_;
    deadline_ = steady_seconds() + kThumbnailPatience;
    timed_out_ = false;
    if (renderer_) renderer_->resume();
    lock.unlock();
    std::optional<Thumbnail> thumbnail = make(*source, size);
    lock.lock();
    drawing_.reset();
    if (thumbnail) kept_[source] = {*std::move(thumbnail), calls_};
    wake_();
  }
}

std::optional<Thumbnail> Thumbnails::make(const Source& source, Size size) {
  if (std::optional<Thumbnail> kept = cache_.find(source, size)) return kept;
  ThumbnailCache::Versions versions;
  sources::LoadOptions options = options_;
  options.on_read = [&](const std::string& path) { versions.try_emplace(absolute_path(path), version_of(path)); };
  Thumbnail thumbnail;
  try {
    if (!renderer_) {
      auto renderer = create_renderer_();
      const std::lock_guard lock(mutex_);
      renderer_ = std::move(renderer);
    }
    const auto playlist = source.playlist ? source.playlist : open_playlist(source, options.on_read);
    auto demo = std::make_shared<const Demo>(playlist->load(source.index, options));
    const bool several = !source.demo && playlist->size() > 1;
    thumbnail.credits =
        several ? Credits{.description = std::to_string(playlist->size()) + " shaders"} : demo->scene.credits;
    thumbnail.picture = draw(std::move(demo), size);
    if (!several) cache_.keep(source, thumbnail, versions);  // A folder has no version.
  } catch (const Cancelled&) {
    const std::lock_guard lock(mutex_);
    if (!timed_out_) return {};
    thumbnail.problem = "Too slow for a preview";
  } catch (const std::exception&) {
    thumbnail.problem = "Has an error: open it to see";
  }
  return thumbnail;
}

window::Picture Thumbnails::draw(std::shared_ptr<const Demo> demo, Size size) {
  constexpr int kWarmUpFrames = 40;
  ShowPlayback playback(std::move(demo), media::kAllDecoders, *renderer_, size, kThumbnailTime);
  const FixedTimeline timeline{.start = kThumbnailTime, .date = local_date()};
  const double enough_at = steady_seconds() + 0.15;
  playback.advance(timeline.input(0));
  // Feedback needs some frames before there is anything to see.
  for (int frame = 1; playback.has_memory() && frame < kWarmUpFrames && steady_seconds() < enough_at; ++frame) {
    playback.advance(timeline.input(frame));
    renderer_->finish();
  }
  const std::unique_ptr<Texture> canvas = playback.create_canvas(size);
  playback.draw_image({size}, *canvas);
  window::Picture picture;
  window::read_picture(*renderer_, *canvas, picture);
  return picture;
}

}  // namespace fragplay::viewer
