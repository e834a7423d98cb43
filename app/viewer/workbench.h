#pragma once

#include <utility>

#include "sources/tuning.h"
#include "viewer/source.h"
#include "viewer/user_files.h"
#include "window/player.h"

namespace fragplay::viewer {

// The sliders and wiring that the user has changed in the demo that plays, and the ways to keep them. What is not saved
// is set aside when the demo is left, and is there again when it is next opened. A show is not tuned.
class Workbench {
 public:
  // Unless it `remembers`, nothing is set aside or brought back.
  Workbench(window::Player& player, bool remembers);

  // True if wiring has come back, for which the source must be read with tuned().
  bool open(const Source& source);
  void close();
  // Tell it of each version that goes to the player, and call update() often. That is true when changes have come back.
  void note_loaded(std::shared_ptr<const Demo> demo) { demo_ = std::move(demo); }
  [[nodiscard]] bool update();

  [[nodiscard]] sources::LoadOptions tuned(sources::LoadOptions options) const;
  [[nodiscard]] bool has_changes() const { return !tuning().empty(); }
  [[nodiscard]] const std::vector<sources::Wire>& wires() const { return wires_; }
  // Without an input, the channel is again as the source has it.
  void rewire(const sources::Wire& wire);

  // For an error that keeps the demo from playing at all: takes the wires away, in case they are at fault, and puts
  // them back if the error stays the same. True if it has done either, so that the source should be loaded again.
  [[nodiscard]] bool try_other_wires(const Error& error);

  // These throw Error. The first is false if the source has no place for the changes.
  [[nodiscard]] bool save(const sources::LoadOptions& options);
  void save_as_project(const Path& folder, sources::LoadOptions options);
  // The file with the code of the picture.
  [[nodiscard]] std::string file_to_edit(const sources::LoadOptions& options) const;

 private:
  [[nodiscard]] bool can_tune() const;
  [[nodiscard]] sources::Tuning tuning() const;
  [[nodiscard]] std::string key() const;
  [[nodiscard]] sources::Content read(const sources::LoadOptions& options) const;
  void forget_changes();

  window::Player& player_;
  bool remembers_;
  Cache unsaved_;
  std::optional<Source> source_;
  std::shared_ptr<const Demo> demo_;
  std::vector<sources::Wire> wires_;
  std::vector<sources::Wire> suspects_;  // that have been taken away
  std::string last_error_;
  // By parameter: the source's value, and the user's. It waits here until the demo plays.
  std::optional<std::map<std::string, std::pair<Vec4, Vec4>>> returning_;
  std::map<std::string, Vec4> saved_;  // which the demo that plays may not have caught up with
};

}  // namespace fragplay::viewer
