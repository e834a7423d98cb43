#pragma once

#include <thread>

#include "demo/show.h"
#include "media/audio.h"
#include "playback/playback.h"

namespace fragplay {

// A scene of a show, decoded and compiled. Neither has its textures yet.
struct LoadedScene {
  std::unique_ptr<Playback> playback;
  std::unique_ptr<Playback> transition;  // null for a cut or a plain fade
};

// Makes the scenes of a show ready to play, on a thread of its own if it is asked in time and the renderer allows. An
// ordinary demo is its own only scene. It is used from the renderer's thread, and its errors name the scene.
class SceneLoader {
 public:
  SceneLoader(std::shared_ptr<const Demo> demo, const media::Decoders& decoders, Renderer& renderer, CanvasKind canvas);
  SceneLoader(const SceneLoader&) = delete;
  SceneLoader& operator=(const SceneLoader&) = delete;
  ~SceneLoader();

  // Starts on a clip, unless that is under way.
  void load_ahead(std::size_t clip);
  [[nodiscard]] LoadedScene take(std::size_t clip);
  // Its part, with the clip's parameters and the show's music.
  [[nodiscard]] std::shared_ptr<const Demo> demo_of(std::size_t clip) const;
  // Null if it has none.
  [[nodiscard]] std::unique_ptr<Playback> load_transition(std::size_t clip) const;

  // Whether the scenes' music inputs follow the show's time, and not their own.
  [[nodiscard]] bool feeds_music() const { return music_.has_value(); }

 private:
  void find_music();
  [[nodiscard]] std::shared_ptr<const Demo> with_music(Demo part) const;
  [[nodiscard]] LoadedScene load(std::size_t clip) const;
  void wait();

  std::shared_ptr<const Demo> demo_;
  media::Decoders decoders_;
  Renderer& renderer_;
  CanvasKind canvas_;
  std::optional<Media> music_;                          // if a scene listens to it
  std::shared_ptr<const media::AudioClip> held_music_;  // so that it is decoded once, and not for each scene

  std::optional<std::size_t> ahead_;
  LoadedScene loaded_ahead_;  // the thread's own until wait(); empty if it failed
  std::thread thread_;
};

}  // namespace fragplay
