#include "media/resolve.h"

#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/files.h"
#include "base/limits.h"
#include "media/stock.h"
#include "media/texture.h"

namespace fragplay::media {
namespace {

// A device or a pipe could be read for ever.
bool is_plain_file(const std::string& path) {
  struct stat status {};
  return path.find('\0') == std::string::npos && stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

// Where a file may be, in order.
std::vector<std::string> places_for(const std::string& path, bool is_stock, const Search& search) {
  std::vector<std::string> places;
  const auto add = [&](const std::string& folder, std::string_view name) {
    if (!folder.empty()) places.push_back(folder + "/" + std::string(name));
  };
  const auto add_beside_source = [&](std::string_view name) {
    const std::string& folder = search.source_folder;
    // An archive from a stranger can hold links, as its JSON can hold "..".
    if (search.follow_any_path || lies_within(folder + "/" + std::string(name), folder)) add(folder, name);
  };
  const auto add_own_path = [&] {
    if (search.follow_any_path && path.starts_with('/')) places.push_back(path);
    add_beside_source(path);
  };
  if (!is_stock) add_own_path();
  for (const std::string& folder : search.media_folders) add(folder, base_name(path));
  if (is_stock) add_own_path();
  add_beside_source(base_name(path));
  if (is_stock) add(cache_folder(), base_name(path));
  return places;
}

// The files of `media`, up to the first that is missing.
std::vector<std::string> find_files(const Media& media, const Search& search) {
  std::vector<std::string> found;
  for (const std::string& path : media.paths) {
    const std::vector<std::string> places = places_for(path, find_stock(media) != nullptr, search);
    const auto place = std::ranges::find_if(places, [&](const std::string& candidate) {
      if (search.on_look) search.on_look(candidate);
      return is_plain_file(candidate);
    });
    if (place == places.end()) break;
    found.push_back(*place);
  }
  return found;
}

Error missing_file(const Media& media, const std::string& path) {
  const std::string otherwise = "or go without it by --missing stand-in or --missing blank";
  if (find_stock(media)) {
    return {"",
            "needs the stock file '" + display_name(media) + "' (" + std::string(base_name(path)) +
                "), which cannot be found",
            "run `fragplay media fetch`, name its folder with --media, " + otherwise};
  }
  return {"", "needs the media file '" + path + "', which cannot be found",
          "put it beside the shader, name its folder with --media, " + otherwise};
}

void report_substitute(const Media& media, const Notify& notify) {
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
  notify("using " + substitute + " for '" + name + "', which was not found");
}

// The file that the user has given for this kind of input, if any.
std::string replacement_for(MediaKind kind, const Search& search) {
  return is_audio(kind) ? search.audio_file : is_video(kind) ? search.video_file : "";
}

// Many inputs may name the same large file, so it is their sum that has a limit.
std::vector<Bytes> read_media_files(const std::vector<std::string>& paths, std::size_t& total_bytes) {
  std::vector<Bytes> files;
  for (const std::string& path : paths) {
    struct stat status {};
    if (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
      throw Error(path, "is a folder, a pipe or a device", "name a plain file");
    }
    total_bytes += static_cast<std::size_t>(status.st_size);
    if (total_bytes > limits::kFileBytes) {
      throw Error(path,
                  "takes the media files of one demo past the limit of " +
                      std::to_string(limits::kFileBytes / limits::kMiB) + " MiB",
                  "use smaller or shorter files");
    }
    files.push_back(read_file(path));
  }
  return files;
}

}  // namespace

std::string cache_folder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache && *cache == '/') return std::string(cache) + "/fragplay/media";
  const char* home = std::getenv("HOME");
  return home && *home ? std::string(home) + "/.cache/fragplay/media" : "";
}

void resolve(Scene& scene, const Search& search, const Notify& notify) {
  if (!search.audio_file.empty() && std::ranges::none_of(scene.media, is_audio, &Media::kind)) {
    scene.media.push_back({.kind = MediaKind::music});
  }
  std::size_t bytes_read = 0;
  bool fetch_would_help = false;
  for (Media& media : scene.media) {
    const Missing missing = std::exchange(media.if_missing, {}).value_or(search.missing);
    std::vector<std::string> found;
    if (const std::string replacement = replacement_for(media.kind, search); !replacement.empty()) {
      if (search.on_look) search.on_look(replacement);
      found = media.paths = {replacement};
    } else if (media.state == MediaState::unresolved) {
      found = find_files(media, search);
    } else {
      continue;
    }

    if (media.paths.empty()) {
      media.state = MediaState::blank;
    } else if (found.size() == media.paths.size()) {
      media.state = MediaState::file;
      media.files = read_media_files(found, bytes_read);
    } else if (missing == Missing::error) {
      throw missing_file(media, media.paths[found.size()]);
    } else {
      media.state = missing == Missing::stand_in ? MediaState::stand_in : MediaState::blank;
      fetch_would_help |= find_stock(media) != nullptr;
    }
    report_substitute(media, notify);
  }
  check_total_size(scene);
  if (fetch_would_help) notify("`fragplay media fetch` downloads the stock media");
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

void report_substitutes(const Scene& scene, const Notify& notify) {
  for (const Media& media : scene.media) report_substitute(media, notify);
}

}  // namespace fragplay::media
