#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "audio/mixer.h"
#include "viewer/thumbnail_cache.h"

namespace fragplay::viewer {

// Draws the thumbnails that are on screen, one after another, on a thread and a renderer of its own.
class Thumbnails {
 public:
  using Key = std::shared_ptr<const Source>;

  // `wake` is called from the thread for each one that is finished.
  Thumbnails(RendererFactory create_renderer, sources::LoadOptions options, std::function<void()> wake);
  Thumbnails(const Thumbnails&) = delete;
  Thumbnails& operator=(const Thumbnails&) = delete;
  ~Thumbnails();

  // Call often: it also gives up on one that takes too long, and forgets the oldest when there are many.
  void want(std::vector<Key> visible, Size size);
  // Null until it is drawn. Valid until the next want().
  [[nodiscard]] const Thumbnail* find(const Key& source);

 private:
  struct Kept {
    Thumbnail thumbnail;
    std::uint64_t wanted_at = 0;
  };

  void run();
  [[nodiscard]] Key next_missing() const;
  // Null if it was no longer wanted.
  [[nodiscard]] std::optional<Thumbnail> make(const Source& source, Size size);
  [[nodiscard]] window::Picture draw(std::shared_ptr<const Demo> demo, Size size);

  RendererFactory create_renderer_;
  sources::LoadOptions options_;
  std::function<void()> wake_;
  ThumbnailCache cache_{options_};

  std::mutex mutex_;
  std::condition_variable changed_;
  std::unique_ptr<Renderer> renderer_;
  std::vector<Key> wanted_;
  Size size_;
  std::map<Key, Kept> kept_;
  std::uint64_t calls_ = 0;
  Key drawing_;
  double deadline_ = 0;
  bool timed_out_ = false;
  bool stop_ = false;
  std::thread thread_;
};

}  // namespace fragplay::viewer
