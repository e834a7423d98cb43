#include "media/substitutes.h"

#include "media/stock.h"
#include "media/texture.h"

namespace fragplay::media {

bool LiveDevices::feed(const Media& media) const {
  return media.paths.empty() && (is_audio(media.kind) ? microphone : webcam && media.kind == MediaKind::webcam);
}

void report_substitute(const Media& media, const Notify& notify, const std::string& why) {
  if (media.state != MediaState::stand_in && media.state != MediaState::blank) return;
  const std::string name = display_name(media);
  if (media.paths.empty()) {
    notify(name + (is_audio(media.kind) ? " is silent; --audio FILE plays a file in its place"
                                        : " is blank; --video FILE plays a file in its place"));
    return;
  }
  const std::string substitute = media.state == MediaState::stand_in ? "a stand-in"
                                 : is_audio(media.kind)              ? "silence"
                                                                     : "a blank";
  notify("using " + substitute + " for '" + name + "', which " + why);
}

std::string display_name(const Media& media) {
  if (const Stock* stock = find_stock(media)) return stock->name;
  if (!media.paths.empty()) return std::string(base_name(media.paths.front()));
  switch (media.kind) {
    case MediaKind::microphone: return "the microphone";
    case MediaKind::webcam: return "the webcam";
    case MediaKind::music: return "the music stream";
    default: return "an unnamed input";
  }
}

void report_substitutes(const Scene& scene, const Notify& notify, LiveDevices live) {
  for (const Media& media : scene.media) {
    if (!live.feed(media)) report_substitute(media, notify);
  }
}

}  // namespace fragplay::media
