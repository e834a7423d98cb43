#include "viewer/loader.h"

#include <fmt/format.h>

#include <chrono>
#include <utility>

#include "playback/clock.h"
#include "sources/part_cache.h"
#include "sources/readers.h"

namespace fragplay::viewer {
namespace {

constexpr std::chrono::milliseconds kWatchInterval{20};
constexpr std::size_t kFilesPerInterval = 200;  // A long show is looked at less often.

Loader::Content read_source(const Source& source, const sources::LoadOptions& options) {
  if (source.path.empty() && source.playlist) {
    return std::make_shared<Demo>(source.playlist->load(source.index, options));
  }

  if (!source.path.empty()) {
    options.on_read(source.path);
    options.on_read(Path(source.path) / sources::kProjectFile);  // which would make a folder one demo
  }
  const auto playlist = open_playlist(source, options.on_read);
  if (!source.demo && playlist->size() > 1) return sources_in(playlist);
  const std::size_t index = source.demo.value_or(0);
  if (index >= playlist->size()) {
    throw Error(source.path, fmt::format("has no demo {}", index + 1),
                fmt::format("choose one from 1 to {}", playlist->size()));
  }
  return std::make_shared<Demo>(playlist->load(index, options));
}

media::Music song_of(const Demo& demo) try { return {demo.scene, media::kAllDecoders}; } catch (const std::exception&) {
  return {};  // Whoever plays it says why it cannot be.
}

}  // namespace

Loader::Loader() : thread_([this] { run(); }) {}

Loader::~Loader() {
  {
    const std::lock_guard lock(mutex_);
    stop_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Loader::open(Source source, sources::LoadOptions options, std::vector<std::string> more_files) {
  const std::lock_guard lock(mutex_);
  request_ = std::make_shared<Request>(Request{std::move(source), std::move(options), std::move(more_files)});
  result_.reset();
  changed_.notify_all();
}

void Loader::close() {
  const std::lock_guard lock(mutex_);
  request_.reset();
  result_.reset();
}

void Loader::on_result(std::function<void()> wake) {
  const std::lock_guard lock(mutex_);
  wake_ = std::move(wake);
}

std::optional<Loader::Result> Loader::peek(double seconds) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, std::chrono::duration<double>(seconds), [this] { return result_.has_value(); });
  return result_;
}

std::optional<Loader::Result> Loader::take() {
  const std::lock_guard lock(mutex_);
  return std::exchange(result_, {});
}

void Loader::run() {
  std::shared_ptr<const Request> served;
  std::unique_lock lock(mutex_);
  const auto has_news = [&] { return stop_ || request_ != served; };
  while (true) {
    if (served && watch_.size() > 0) {
      changed_.wait_for(lock, kWatchInterval * (1 + watch_.size() / kFilesPerInterval), has_news);
    } else {
      changed_.wait(lock, has_news);
    }
    if (stop_) return;
    const bool fresh = std::exchange(served, request_) != request_;
    lock.unlock();

    if (fresh) {
      watch_ = {};
      notices_given_.clear();
      cache_ = std::make_shared<sources::PartCache>();
      was_one_demo_ = was_project_ = false;
    }
    std::optional<Result> result;
    if (served && (fresh || watch_.settled_change(steady_seconds()))) result = load(*served);

    lock.lock();
    if (!result || served != request_) continue;
    result_ = std::move(result);
    changed_.notify_all();
    if (wake_) wake_();
  }
}

Loader::Result Loader::load(const Request& request) {
  Result result;
  watch_.restart();
  for (const std::string& file : request.more_files) watch_.add(file);
  sources::LoadOptions options = request.options;
  options.cache = cache_;
  options.keeps_source = true;
  options.on_read = [this](const std::string& path) { watch_.add(path); };
  options.notify = [&](const std::string& notice) {
    if (notices_given_.insert(notice).second) result.notices.push_back(notice);
  };
  const std::string& path = request.source.path;
  const std::string& name = path.empty() ? request.source.title : path;
  const bool is_project = !path.empty() && sources::is_file(Path(path) / sources::kProjectFile);
  try {
    result.content = read_source(request.source, options);
  } catch (const Error& error) {
    result.content = error.in_file(name);
  } catch (const std::exception& error) {
    result.content = Error(name, error.what(), "");
  }
  // To show a list would end the watch, and to play the first file of a project that is being restored would lose its
  // buffers.
  const bool is_lone_pass = was_project_ && !is_project && !std::holds_alternative<Error>(result.content);
  was_project_ = was_project_ || is_project;
  if (is_lone_pass || (was_one_demo_ && std::holds_alternative<std::vector<Source>>(result.content))) {
    result.content = Error(name, "is no longer one demo", "put its project file back, or open it again to choose one");
  }
  if (const auto* demo = std::get_if<std::shared_ptr<const Demo>>(&result.content)) {
    was_one_demo_ = true;
    result.song = song_of(**demo);
  }
  return result;
}

}  // namespace fragplay::viewer
