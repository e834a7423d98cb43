#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "options/command.h"
#include "sources/playlist.h"

namespace fragplay::cli {

// How a command turns a SOURCE, which it declares itself, into demos.
struct SourceOptions {
  sources::LoadOptions load;        // notices go to standard error; set `goal` and `sound` to what the command needs
  std::optional<std::size_t> demo;  // from 0, though --demo counts from 1

  // Adds --media, --missing, --audio, --video, --set and --demo. `missing` is the command's default.
  void declare(Command& command, Missing missing);

  // The demo that --demo names, else the first. Throws Error if there is no such demo.
  [[nodiscard]] std::size_t chosen(const sources::Playlist& playlist) const;
  // The same, and tells the user if that leaves others out.
  [[nodiscard]] std::size_t chosen_alone(const sources::Playlist& playlist) const;
  // The demo that --demo names, else all.
  [[nodiscard]] std::vector<std::size_t> all_chosen(const sources::Playlist& playlist) const;

  [[nodiscard]] Demo load_one(const std::string& source) const;
  // For the commands that look into passes. Of a show, it takes the scene that plays at `seconds`, and makes those the
  // scene's own.
  [[nodiscard]] Demo load_scene(const std::string& source, std::optional<double>& seconds) const;
};

}  // namespace fragplay::cli
