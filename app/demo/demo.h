#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/size.h"
#include "demo/module_interface.h"

// Plain data: what to draw, whichever kind of file it came from. A Project (compiler/project.h) holds GLSL where a
// Demo holds SPIR-V; all else is the Scene that they share.
namespace fragplay {

enum class Filter : std::uint8_t { nearest, linear, mipmap };
enum class Wrap : std::uint8_t { clamp, repeat, mirror };

struct Sampler {
  Filter filter = Filter::linear;
  Wrap wrap = Wrap::clamp;
  bool operator==(const Sampler&) const = default;
};

enum class MediaKind : std::uint8_t { image, cubemap, volume, music, microphone, video, webcam };

enum class MediaState : std::uint8_t {
  unresolved,  // a reader has named it, and nobody has looked for it yet
  file,
  stand_in,
  blank,
};

// What takes the place of a file that cannot be found.
enum class Missing : std::uint8_t { error, stand_in, blank };

struct Media {
  MediaKind kind = MediaKind::image;
  // Where the source says that it is: one path, six for a cubemap (+X, -X, +Y, -Y, +Z, -Z), none for a device or a
  // stream.
  std::vector<std::string> paths;
  bool red_only = false;  // keep only the first channel
  MediaState state = MediaState::unresolved;
  std::vector<Bytes> files;           // still encoded, one for each path
  std::optional<Missing> if_missing;  // until it is resolved: the source's own choice, which wins over the user's
  bool kind_is_guess = false;  // until it is resolved: the kind comes from the file's name, and its content decides
  bool operator==(const Media&) const = default;
};

// The last two are the pictures between which a show's transition goes.
enum class InputKind : std::uint8_t { none, media, buffer, cube_buffer, keyboard, outgoing, incoming };

// What a channel shows of music: see docs/media.md.
enum class Signal : std::uint8_t { analyser, levels, wave, spectrum, smoothed, integrated, summed };

struct Channel {
  InputKind kind = InputKind::none;
  int index = 0;  // into Scene::media or Scene::buffers
  Sampler sampler;
  bool flip = false;  // media only: the file's bottom row is at v = 0
  std::string name;   // of its sampler, if the code does not know it as iChannel<number>
  Signal signal = Signal::analyser;
  bool srgb = false;  // pictures and video only: they are decoded to linear light
  bool operator==(const Channel&) const = default;
};

struct Buffer {
  std::string name;
  std::optional<Size> size;   // else the canvas's
  std::string width, height;  // formulas, each of which overrules that where it is given: see formula.h
  bool holds_bytes = false;   // its pass clamps and rounds what it writes to 8 bits
  bool operator==(const Buffer&) const = default;
};

enum class PassKind : std::uint8_t { buffer, cubemap, image, sound };

struct Pass {
  PassKind kind = PassKind::image;
  std::string name;               // for messages: "Image", "Buffer A"
  int buffer = 0;                 // which of Scene::buffers a buffer pass writes
  std::vector<Channel> channels;  // by channel number, up to kMaxChannels; the rest are unbound
  bool operator==(const Pass&) const = default;
};

[[nodiscard]] inline bool is_bound(const Pass& pass, int channel) {
  return channel < std::ssize(pass.channels) && pass.channels[channel].kind != InputKind::none;
}

// Bound, or waiting for an input under a name.
[[nodiscard]] inline bool is_taken(const Pass& pass, int channel) {
  return is_bound(pass, channel) || (channel < std::ssize(pass.channels) && !pass.channels[channel].name.empty());
}

// Times are sums and quotients, so a frame that is meant to fall on a keyframe or a cut may come this much too early.
inline constexpr double kTimeMargin = 1e-6;

struct Keyframe {
  enum class Curve : std::uint8_t { linear, smooth, step };

  double at = 0;  // in seconds
  Vec4 value{};
  Curve curve = Curve::linear;  // of the way here from the keyframe before
  bool operator==(const Keyframe&) const = default;
};

// A value that the user can adjust.
struct Parameter {
  // An event is true for the one frame after it is set.
  enum class Kind : std::uint8_t { real, integer, colour, boolean, event };

  struct Choice {
    std::string label;
    float value = 0;
    bool operator==(const Choice&) const = default;
  };

  std::string name;
  Kind kind = Kind::real;
  int components = 1;
  Vec4 value{};
  Vec4 minimum{}, maximum{};  // equal where no range is given
  float step = 0;
  std::string label;            // for the viewer, in place of the name
  std::vector<Choice> choices;  // of an integer that is picked from a menu
  float sweep = 0;  // unless 0: until it is set, it goes from minimum to maximum in this many seconds, and back
  std::vector<Keyframe> keys;  // in order of time; until it is set, it follows these
  bool operator==(const Parameter&) const = default;

  [[nodiscard]] bool is_animated() const { return sweep != 0 || !keys.empty(); }
  [[nodiscard]] const std::string& shown_name() const { return label.empty() ? name : label; }
  // One that a slider can cover.
  [[nodiscard]] bool has_range(int component) const;

  // If it has not been set.
  [[nodiscard]] Vec4 value_at(double seconds) const;
};

struct Credits {
  std::string title, author, description, url;
  bool operator==(const Credits&) const = default;

  // "Title, by Author"
  [[nodiscard]] std::string byline() const;
};

struct WindowDefaults {
  std::optional<Size> size;
  bool full_screen = false;
  std::optional<double> length;  // seconds until the demo ends, or starts again if it loops
  bool loop = false;
  bool operator==(const WindowDefaults&) const = default;
};

struct Scene {
  Credits credits;
  WindowDefaults window;
  std::vector<Pass> passes;  // in the file's order, with exactly one Image pass
  std::vector<Buffer> buffers;
  std::vector<Media> media;  // music is heard even if no channel has it
  std::vector<Parameter> parameters;
  bool operator==(const Scene&) const = default;
};

struct Project;
struct Show;

struct Demo {
  Scene scene;
  std::vector<Spirv> modules;  // one for each of scene.passes
  // If there is one, `scene` has only its credits, its window and its music, which is a file or a Sound pass.
  std::shared_ptr<const Show> show;
  // For a debugger, if it was asked for and is known: the code of the same passes. Its media have no files.
  std::shared_ptr<const Project> source;
  bool operator==(const Demo&) const = default;
};

}  // namespace fragplay
