#include "media/resolve.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/files.h"
#include "base/limits.h"
#include "media/formats.h"
#include "media/identify.h"
#include "media/stock.h"
#include "media/texture.h"

namespace fragplay::media {
namespace {

constexpr const char* kOrGoWithout = "or go without it by --missing stand-in or --missing blank";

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
    if (search.follow_any_path && system::is_absolute(path)) places.push_back(path);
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
      return plain_file_status(candidate).has_value();  // A device or a pipe could be read for ever.
    });
    if (place == places.end()) break;
    found.push_back(*place);
  }
  return found;
}

Error missing_file(const Media& media, const std::string& path) {
  const std::string otherwise = kOrGoWithout;
  if (find_stock(media)) {
    return {"",
            "needs the stock file '" + display_name(media) + "' (" + std::string(base_name(path)) +
                "), which cannot be found",
            "run `fragplay media fetch`, name its folder with --media, " + otherwise};
  }
  return {"", "needs the media file '" + path + "', which cannot be found",
          "put it beside the shader, name its folder with --media, " + otherwise};
}

void check_total_size(const Scene& scene) {
  std::size_t bytes = 0;
  int videos = 0;
  std::vector<ByteView> pictures;
  for (const Media& media : scene.media) {
    if (media.state == MediaState::file && is_video(media.kind) && ++videos > limits::kVideos) {
      throw Error("", "is past the limit of " + std::to_string(limits::kVideos) + " videos", "use fewer");
    }
    if (media.state != MediaState::file) bytes += substitute_layout(media).byte_count();
    if (media.kind != MediaKind::image && media.kind != MediaKind::cubemap) continue;
    pictures.insert(pictures.end(), media.files.begin(), media.files.end());
  }
  // One that is too large by itself is left for decode_texture() to name.
  if (pictures.size() == 1 && bytes == 0) return;
  for (const ByteView file : pictures) {
    const TextureLayout layout = picture_layout(file).value_or(TextureLayout());
    if (std::max(layout.size.width, layout.size.height) <= limits::kImageSide) bytes += layout.byte_count();
  }
  check_decoded_size(bytes);
}

class Resolver {
 public:
  Resolver(const Search& search, const Notify& notify) : search_(search), notify_(notify) {}

  void resolve(Media& media) {
    const Missing missing = std::exchange(media.if_missing, {}).value_or(search_.missing);
    const bool kind_is_guess = std::exchange(media.kind_is_guess, false);
    if (!replace(media)) {
      if (media.state == MediaState::unresolved) find(media, missing);
      if (kind_is_guess && media.state == MediaState::file) identify(media);
    }
    if (search_.will_decode && lacks_ffmpeg(media)) go_without_ffmpeg(media, missing);
  }

  [[nodiscard]] bool fetch_would_help() const { return fetch_would_help_; }

 private:
  // Puts in the file that the user has given for this kind of input, if there is one.
  bool replace(Media& media) {
    const std::string path = is_audio(media.kind) ? search_.audio_file : is_video(media.kind) ? search_.video_file : "";
    if (path.empty()) return false;
    if (search_.on_look) search_.on_look(path);
    media.paths = {path};
    read(media, media.paths);
    return true;
  }

  void find(Media& media, Missing missing) {
    const std::vector<std::string> found = find_files(media, search_);
    if (media.paths.empty()) {
      media.state = MediaState::blank;
    } else if (found.size() == media.paths.size()) {
      read(media, found);
    } else if (missing == Missing::error) {
      throw missing_file(media, media.paths[found.size()]);
    } else {
      substitute(media, missing);
      fetch_would_help_ |= find_stock(media) != nullptr;
    }
    if (!search_.live.feed(media)) report_substitute(media, notify_);
  }

  void identify(Media& media) {
    try {
      media.kind = kind_by_content(media.files.front()).value_or(media.kind);
    } catch (const Error& error) {
      throw error.in_file(media.paths.front());
    }
    replace(media);
  }

  void go_without_ffmpeg(Media& media, Missing missing) const {
    const std::string why = "cannot be decoded without ffmpeg";
    if (missing == Missing::error) {
      throw Error(media.paths.front(), why, std::string("install ffmpeg, ") + kOrGoWithout);
    }
    substitute(media, missing);
    report_substitute(media, notify_, why);
  }

  static void substitute(Media& media, Missing missing) {
    media.state = missing == Missing::stand_in ? MediaState::stand_in : MediaState::blank;
    media.files.clear();
  }

  // Many inputs may name the same large file, so it is their sum that has a limit.
  void read(Media& media, const std::vector<std::string>& paths) {
    media.state = MediaState::file;
    media.files.clear();
    for (const std::string& path : paths) {
      refuse_unless_plain(path);
      if (const auto status = plain_file_status(path)) bytes_read_ += status->size;
      if (bytes_read_ > limits::kFileBytes) {
        throw Error(path,
                    "takes the media files of one demo past the limit of " +
                        std::to_string(limits::kFileBytes / limits::kMiB) + " MiB",
                    "use smaller or shorter files");
      }
      media.files.push_back(read_file(path));
    }
  }

  const Search& search_;
  const Notify& notify_;
  std::size_t bytes_read_ = 0;
  bool fetch_would_help_ = false;
};

}  // namespace

std::string cache_folder() {
  const std::string cache = system::path_of(system::UserFolder::cache);
  return cache.empty() ? "" : cache + "/fragplay/media";
}

void resolve(Scene& scene, const Search& search, const Notify& notify) {
  Resolver resolver(search, notify);
  for (Media& media : scene.media) resolver.resolve(media);
  if (!search.audio_file.empty() && std::ranges::none_of(scene.media, is_audio, &Media::kind)) {
    resolver.resolve(scene.media.emplace_back(Media{.kind = MediaKind::music}));
  }
  check_total_size(scene);
  if (resolver.fetch_would_help()) notify("`fragplay media fetch` downloads the stock media");
}

}  // namespace fragplay::media
