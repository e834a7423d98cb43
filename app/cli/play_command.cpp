#include <algorithm>
#include <cstdio>

#include "base/limits.h"
#include "commands.h"
#include "gallery.h"
#include "options/scene_options.h"
#include "renderer_options.h"
#include "source_options.h"
#include "viewer/viewer.h"

namespace fragplay::cli {
namespace {

struct PlayState {
  viewer::Options viewer;
  SourceOptions source;
  SceneOptions scene;
  std::optional<int> width, height;
  bool paused = false;
  bool reload_shaders = false;
  bool version = false;
};

// The flags of vulkan-shadertoy-launcher, besides --gpu and --debug.
void add_launcher_flags(Command& command, PlayState& state) {
  window::Options& window = state.viewer.window;
  command.integer("--resX", 1, limits::kImageSide, into(state.width), "The window's width; alone, it means 16:9");
  command.integer("--resY", 1, limits::kImageSide, into(state.height), "The window's height; alone, it means 16:9");
  command.integer(
      "--present_mode", 0, 3, [&window](int mode) { window.present_mode = static_cast<VkPresentModeKHR>(mode); },
      "On Vulkan: 0 immediate, 1 mailbox, 2 wait for the monitor (default), 3 wait unless late");
  command.flag("--pause", state.paused, "Start paused");
  command.flag("--reload_shaders", state.reload_shaders,
               "Accepted for other launchers' sake: saved files always reload");
  command.flag("--screenshot_and_close", window.screenshot_and_close,
               "Save a screenshot of the first frame, or the last of --frames, and quit");
}

std::optional<Size> window_size(const PlayState& state) {
  if (!state.width && !state.height) return state.scene.size;
  if (state.scene.size) throw UsageError("give either --size, or --resX and --resY");
  return Size{state.width ? *state.width : std::min(*state.height * 16 / 9, limits::kImageSide),
              state.height ? *state.height : std::max(*state.width * 9 / 16, 1)};
}

int print_version() {
  std::puts("fragplay " FRAGPLAY_VERSION);
  return 0;
}

int run_viewer(PlayState& state) {
  viewer::Options& options = state.viewer;
  if (!options.take.empty() && options.source.empty() && !state.source.demo) {
    throw UsageError("--record needs a SOURCE, or --demo N for one of the gallery");
  }
  options.demo = state.source.demo;
  options.load = state.source.load;
  options.load.sound = compiler::Sound::optional;
  options.gallery = gallery_bundle();
  options.window.size = window_size(state);
  options.window.transport = state.scene.transport(state.paused);
  options.window.frames = state.scene.frames;
  return viewer::run(options);
}

}  // namespace

void add_play_command(Command& program) {
  auto& state = program.state<PlayState>();
  window::Options& window = state.viewer.window;
  program.text("SOURCE", state.viewer.source, "PATH",
               "What to play in a window: a shader, Shadertoy JSON, a folder or a bundle. Without it, the gallery");
  state.source.declare(program, Missing::stand_in);
  add_renderer_options(program, window.backend);
  add_scene_options(program, state.scene);
  program.flag("--full-screen,--fullscreen", window.full_screen, "Start in full screen");
  add_monitor_option(program, window.monitor);
  program.text("--record", state.viewer.take, "TAKE",
               "Write the mouse, keys and sliders to this file, for render --replay");
  program.flag("--mute", window.muted, "Start with the sound off");
  program.flag("--microphone", state.viewer.live.microphone, "Let shaders listen to the microphone, for this run");
  program.flag("--webcam", state.viewer.live.webcam, "Let shaders see the webcam, for this run");
  program.text("--webcam-device", state.viewer.live.webcam_device, "NAME",
               "Which webcam that is: /dev/video2, or on Windows its name (the first)");
  program.real("--scale", 0.05, 1, into(window.scale),
               "Draw at this fraction of the window's size; by default it adapts to hold 30 fps");
  program.real("--max-fps", 1, 1000, into(window.max_fps), "Draw at most this many frames a second");
  program.choice("--overlay", state.viewer.overlay,
                 {{"auto", viewer::OverlayMode::automatic},
                  {"always", viewer::OverlayMode::always},
                  {"never", viewer::OverlayMode::never}},
                 "When the controls show; auto is while the mouse moves");
  add_launcher_flags(program, state);
  program.flag("--version", state.version, "Print the version");
  program.on_run([&state] { return state.version ? print_version() : run_viewer(state); });
}

}  // namespace fragplay::cli
