#pragma once

#include <bitset>
#include <map>
#include <string>

#include "sources/playlist.h"

namespace fragplay::cli {

// Throws UsageError.
[[noreturn]] void refuse_unused(const std::string& option, const std::string& why);

// Finds the options of a LoadOptions that make no difference to the file that a command writes.
class UnusedOptions {
 public:
  // `keeps_sound` says whether that file can hold a soundtrack.
  UnusedOptions(const sources::LoadOptions& options, bool keeps_sound);

  // Call for each demo that goes into the file. Without its modules, every wired channel counts as read.
  void note(const Scene& scene, const std::vector<Spirv>& modules);
  // The same for a show too.
  void note(const Demo& demo);
  [[nodiscard]] bool any() const { return !unused_.empty(); }
  // Throws UsageError if one is left that no demo has used.
  void refuse() const;

 private:
  void note_media(const Media& media, std::bitset<kMaxChannels> read_on);

  bool keeps_sound_;
  std::map<std::string, std::string> unused_;  // why, by the option as it was given
};

}  // namespace fragplay::cli
