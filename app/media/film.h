#pragma once

#include <cstdint>
#include <optional>

#include "media/feed.h"

namespace fragplay::media {

// The frames of a video, each shown from its own time stamp until the next one's, however unevenly they come.
class Film : public Feed {
 public:
  using Milliseconds = std::int64_t;

  bool seek(double seconds) final;

  // Seconds until it loops.
  [[nodiscard]] double length() const { return length_; }
  // Makes texture() show that moment of its length. False if it has not changed. Throws Error.
  virtual bool show(Milliseconds moment) = 0;
  // When the frame after the one that is shown starts. Empty if there is none.
  [[nodiscard]] virtual std::optional<Milliseconds> next_start() const = 0;

 protected:
  double length_ = 1;
};

}  // namespace fragplay::media
