#include "viewer/viewer.h"

#include <utility>

#include "viewer/frame_inspector.h"
#include "viewer/screens.h"
#include "viewer/screenshot.h"

namespace fragplay::viewer {
namespace {

std::optional<Source> first_source(const Options& options, const std::shared_ptr<const sources::Playlist>& gallery) {
  if (auto addressed = source_for_address(options.source)) return addressed;
  if (!options.source.empty()) {
    Source source = source_at(options.source);
    source.demo = options.demo;
    return source;
  }
  if (!options.demo) return {};
  if (*options.demo >= gallery->size()) {
    throw Error("", "the gallery has no demo " + std::to_string(*options.demo + 1),
                "choose one from 1 to " + std::to_string(gallery->size()));
  }
  return sources_in(gallery)[*options.demo];
}

void throw_if_failed(const std::optional<Loader::Result>& result) {
  if (const Error* error = result ? std::get_if<Error>(&result->content) : nullptr) throw *error;
}

}  // namespace

int run(Options options) {
  constexpr double kForever = 1e6;
  live::LiveInputs live(options.live);
  options.load.search.live = live.allowed();
  options.window.decoders = media::kAllDecoders;
  options.window.decoders.live = &live;
  options.window.open_audio_device = audio::open_default_device;
  options.window.save_screenshot = save_screenshot;
  if (options.window.screenshot_and_close) {
    options.window.frames = options.window.frames.value_or(1);
    options.demo = options.demo.value_or(0);
  }
  const auto gallery = std::make_shared<const sources::Playlist>(
      sources::Playlist::from_bytes({options.gallery.begin(), options.gallery.end()}, "the gallery"));

  std::optional<Recorder> recorder;
  if (!options.take.empty()) recorder.emplace(options.take);

  // The demo says what size its window should have, so that waits for it, though not for a slow one.
  Loader loader;
  const std::optional<Source> source = first_source(options, gallery);
  WindowDefaults defaults;
  if (source) {
    loader.open(*source, options.load);
    const auto result = loader.peek(options.window.frames ? kForever : 1);
    if (options.window.frames) throw_if_failed(result);  // nobody is there to read a window
    const auto* demo = result ? std::get_if<std::shared_ptr<const Demo>>(&result->content) : nullptr;
    if (demo) defaults = (*demo)->scene.window;
  }

  Inspection inspection;
  std::optional<window::Player> player;
  try {
    player.emplace(options.window, defaults, inspectors_for(inspection));
  } catch (const Error&) {
    if (source) throw_if_failed(loader.peek(kForever));
    throw;
  }
  Screens screens(options, *player, loader, inspection, live, gallery, source, std::move(recorder));
  const int status = screens.run();
  player->window().hide();
  window::end_process_soon(status);
  return status;
}

}  // namespace fragplay::viewer
