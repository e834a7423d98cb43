#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/files.h"
#include "media/substitutes.h"

namespace fragplay::media {

struct Search {
  std::vector<std::string> media_folders;  // --media
  std::string source_folder;               // where relative paths start; "." for the working directory, empty for none
  // Whether a path may lead anywhere. True for the files that a user writes (directives, project folders); false for
  // JSON, whose paths never leave the folders searched, whether by "/", by ".." or by a link.
  bool follow_any_path = false;
  Missing missing = Missing::error;
  std::string audio_file;   // --audio: replaces every music and microphone input, or else is added; may be empty
  std::string video_file;   // --video: replaces every video and webcam input; may be empty
  bool will_decode = true;  // Then a file that needs ffmpeg is missing where that is.
  LiveDevices live;
  FileObserver on_look;  // may be empty
};

// Where `fragplay media fetch` keeps the stock files. It may not exist.
[[nodiscard]] std::string cache_folder();

// Settles every unresolved Media of the scene: reads its files, or makes it a stand-in or a blank and tells `notify`.
// Stock files are looked up by base name in the media folders, beside the source, then in the cache; other files at
// their own path first. An input with no path (a device, a stream) is blank. The audio and video files replace resolved
// media too. Throws an Error, which names no file when one is missing.
void resolve(Scene& scene, const Search& search, const Notify& notify);

}  // namespace fragplay::media
