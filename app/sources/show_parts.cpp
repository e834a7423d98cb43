#include "sources/show_parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "media/music.h"
#include "media/texture.h"
#include "sources/dialects/transition.h"
#include "sources/project_builder.h"
#include "sources/settings.h"

namespace fragplay::sources {
namespace {

void refuse_show(const Content& content) {
  if (std::holds_alternative<ShowPlan>(content)) throw Error("", "is a show itself", "name one of its scenes");
}

void wire_transition(Scene& scene) {
  int wired = 0;
  for (Pass& pass : scene.passes) {
    for (Channel& channel : pass.channels) {
      if (channel.name != kStartImage && channel.name != kEndImage) continue;
      channel.kind = channel.name == kStartImage ? InputKind::outgoing : InputKind::incoming;
      channel.index = 0;
      ++wired;
    }
  }
  if (wired < 2 || !std::ranges::contains(scene.parameters, kProgressParameter, &Parameter::name)) {
    throw Error("", "is not a transition",
                "name one of gl-transitions, or an ISF file with startImage, endImage and progress");
  }
  drop_unused_media(scene);
}

// `code` has an element for each pass.
void keep_sound_pass(Scene& scene, auto& code) {
  const auto sound = std::ranges::find(scene.passes, PassKind::sound, &Pass::kind);
  if (sound == scene.passes.end()) throw Error("", "has no Sound pass", "define vec2 mainSound(int samp, float time)");
  code = {code[sound - scene.passes.begin()]};
  scene.passes = {*sound};
  scene.buffers.clear();
  for (Channel& channel : scene.passes.front().channels) {
    if (channel.kind != InputKind::media || scene.media[channel.index].kind != MediaKind::image) channel = {};
  }
  drop_unused_media(scene);
}

bool reads_music(const Scene& scene) {
  for (int index = 0; index < std::ssize(scene.media); ++index) {
    if (media::is_audio(scene.media[index].kind) && is_on_a_channel(scene, index)) return true;
  }
  return false;
}

}  // namespace

ShowParts::ShowParts(const ShowPlan& plan, const LoadOptions& options)
    : plan_(plan), options_(options), settings_(options.settings), has_music_(plan.music || !plan.scene.media.empty()) {
  options_.settings.clear();
  options_.adjust = nullptr;
  options_.dialect = nullptr;
  options_.search.audio_file.clear();
  if (has_music_) options_.sound = compiler::Sound::skip;
  for (FileObserver* const observer : {&options_.on_read, &options_.on_media}) {
    *observer = [this, own = *observer](const std::string& path) {
      const std::scoped_lock lock(mutex_);
      if (own) own(path);
    };
  }
  options_.notify = [this, own = options.notify](const std::string& notice) {
    const std::scoped_lock lock(mutex_);
    if (own && notices_.insert(notice).second) own(notice);
  };
}

void ShowParts::place_settings(Content& content, const FileObserver& on_read) {
  for (const Setting& setting : settings_) {
    if (!takes_setting(content, setting.name)) continue;
    apply_settings(content, {setting}, on_read);
    const std::scoped_lock lock(mutex_);
    placed_.insert(setting.name);
  }
}

Content ShowParts::read(std::size_t part, LoadOptions options) {
  options.adjust = [&](Content& content) {
    refuse_show(content);
    Scene& scene = scene_of(content);
    if (plan_.parts[part].is_transition) {
      wire_transition(scene);
    } else {
      place_settings(content, options.on_read);
    }
    // Playback puts the music there, so that it is not stored with every scene.
    if (has_music_) replace_music(scene, {.kind = MediaKind::music, .state = MediaState::blank});
  };
  return plan_.parts[part].read(options);
}

Content ShowParts::read_music(LoadOptions options) const {
  options.is_music = true;
  options.adjust = [](Content& content) {
    refuse_show(content);
    if (auto* project = std::get_if<Project>(&content)) keep_sound_pass(project->scene, project->pass_files);
    if (auto* demo = std::get_if<Demo>(&content)) keep_sound_pass(demo->scene, demo->modules);
  };
  return plan_.music->read(options);
}

Error ShowParts::blame(const Error& error, std::size_t part) const {
  const auto user = std::ranges::find_if(
      plan_.cues, [&](const ShowPlan::Cue& cue) { return cue.clip.part == part || cue.clip.transition == part; });
  return scene_error(error, user - plan_.cues.begin(), plan_.parts[part].name).in_file(plan_.parts[part].place);
}

Error ShowParts::blame_music(const Error& error) const {
  const Error named = error.in_file(plan_.music->name);
  return {plan_.music->place, fmt::format("the music: {}: {}", named.file(), named.cause()), named.remedy()};
}

std::vector<Clip> ShowParts::clips(const std::vector<const Scene*>& parts) const {
  std::vector<Clip> clips;
  for (const ShowPlan::Cue& cue : plan_.cues) {
    Clip& clip = clips.emplace_back(cue.clip);
    const Scene& scene = *parts[clip.part];
    try {
      if (clip.length == 0) clip.length = scene.window.length.value_or(0);
      if (clip.length < limits::kShortestScene || clip.length > limits::kLongestScene) {
        throw Error("", "has no length of its own that a scene can have", "give the scene a 'length' in seconds");
      }
      if (clip.fade > clip.length) throw Error("", "is shorter than its fade", "shorten the fade");
    } catch (const Error& error) {
      throw scene_error(error, clips.size() - 1, clip.name).in_file(cue.place);
    }
    try {
      if (cue.tune) clip.parameters = cue.tune(scene.parameters);
    } catch (const Error& error) {
      throw scene_error({"", error.cause(), error.remedy()}, clips.size() - 1, clip.name).in_file(error.file());
    }
    std::erase_if(clip.parameters, [&](const Parameter& parameter) {
      return std::ranges::contains(settings_, parameter.name, &Setting::name);
    });
    clip.listens = reads_music(scene) || (clip.transition && reads_music(*parts[*clip.transition]));
    clip.sounds = media::has_own_sound(scene);
  }
  return clips;
}

void ShowParts::refuse_unplaced_settings() const {
  for (const Setting& setting : settings_) {
    if (placed_.contains(setting.name)) continue;
    const bool is_input = setting.name == kFirstImageInput;
    throw Error("",
                fmt::format("has no scene with {}", is_input ? "an image input" : "'" + setting.name + "' to --set"),
                "check the scenes' sources");
  }
}

}  // namespace fragplay::sources
