#pragma once

#include <mutex>
#include <set>

#include "sources/playlist.h"

namespace fragplay::sources {

// Reads the sources that a show names, and fits each to its place. Any number of threads may read at once; the
// observers of the options are called one at a time. The plan must outlive this.
class ShowParts {
 public:
  ShowParts(const ShowPlan& plan, const LoadOptions& options);

  // For reading and compiling a part. They hold references to this.
  [[nodiscard]] const LoadOptions& options() const { return options_; }
  [[nodiscard]] bool has_music() const { return has_music_; }
  // Whether that is the plan's Sound pass, which --audio replaces.
  [[nodiscard]] bool has_music_shader() const { return plan_.music && plan_.scene.media.empty(); }

  // `options` are options(), or made from them. Errors are for blame() to place.
  [[nodiscard]] Content read(std::size_t part, LoadOptions options);
  [[nodiscard]] Content read_music(LoadOptions options) const;
  [[nodiscard]] Error blame(const Error& error, std::size_t part) const;
  [[nodiscard]] Error blame_music(const Error& error) const;

  // The timeline, given what each part has turned out to be. Throws Error.
  [[nodiscard]] std::vector<Clip> clips(const std::vector<const Scene*>& parts) const;
  // After every part has been read: throws Error if one of the settings has found no place.
  void refuse_unplaced_settings() const;

 private:
  void place_settings(Content& content, const FileObserver& on_read);

  const ShowPlan& plan_;
  LoadOptions options_;
  std::vector<Setting> settings_;
  bool has_music_;
  std::mutex mutex_;
  std::set<std::string> notices_, placed_;
};

}  // namespace fragplay::sources
