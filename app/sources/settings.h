#pragma once

#include "sources/playlist.h"

// What the user puts into a source from outside it. Errors name no file.
namespace fragplay::sources {

// The name of the Setting that --input makes, which stands for the first image input.
inline constexpr std::string_view kFirstImageInput = "--input";

// Only real numbers and colours have fractions.
[[nodiscard]] bool fits_kind(const Parameter& parameter, const Vec4& value);

// Whether apply_settings() would find a place for one of that name.
[[nodiscard]] bool takes_setting(const Content& content, const std::string& name);
void apply_settings(Content& content, const std::vector<Setting>& settings, const FileObserver& on_read);

// Puts the scene's music, if it has any, on the channels that wait for some.
void feed_music_inputs(Scene& scene);
// Puts `music` in the place of all its music and microphones, and on those channels. If it has neither, it is added.
void replace_music(Scene& scene, const Media& music);

}  // namespace fragplay::sources
