#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <set>
#include <thread>
#include <variant>

#include "media/music.h"
#include "viewer/file_watch.h"
#include "viewer/source.h"

namespace fragplay::viewer {

// Reads and compiles a source on a thread of its own, and again whenever one of its files changes.
class Loader {
 public:
  using Content = std::variant<std::shared_ptr<const Demo>, std::vector<Source>, Error>;
  struct Result {
    Content content;
    std::vector<std::string> notices;  // each is given once for a source, however often it is reloaded
    media::Music song;                 // decoded here, where nobody waits, and shared with all who play it
  };

  Loader();
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;
  ~Loader();

  // Nothing more comes of the source before. `more_files` are those that the options bring in, and are watched too.
  void open(Source source, sources::LoadOptions options, std::vector<std::string> more_files = {});
  void close();

  // `wake` is called from the thread when there is a result. It may be empty.
  void on_result(std::function<void()> wake);
  // The latest result, left for take(), once there is one or the time is up.
  [[nodiscard]] std::optional<Result> peek(double seconds);
  [[nodiscard]] std::optional<Result> take();

 private:
  struct Request {
    Source source;
    sources::LoadOptions options;
    std::vector<std::string> more_files;
  };

  void run();
  [[nodiscard]] Result load(const Request& request);

  // The thread's own.
  FileWatch watch_;
  std::set<std::string> notices_given_;
  std::shared_ptr<sources::PartCache> cache_;
  bool was_project_ = false;
  bool was_one_demo_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::shared_ptr<const Request> request_;
  std::optional<Result> result_;
  std::function<void()> wake_;
  bool stop_ = false;
  std::thread thread_;
};

}  // namespace fragplay::viewer
