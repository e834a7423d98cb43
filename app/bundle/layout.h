#pragma once

#include <array>
#include <climits>
#include <cstdint>

#include "base/limits.h"
#include "bundle/bundle.h"
#include "bundle/record.h"
#include "demo/show.h"

// The fields of every record. A field's number and meaning, and the values of the enumerations, are fixed for ever;
// docs/bundle.md lists them. A new field that older releases may ignore takes a number from kFirstSkippableField up.
namespace fragplay::bundle {

inline constexpr std::string_view kMagic = "FPLY";
inline constexpr int kVersion = 1;
inline constexpr std::size_t kChecksumBytes = 4;
inline constexpr std::size_t kTrailerBytes = 4 + kMagic.size();
inline constexpr std::uint32_t kModuleField = 11;

inline constexpr std::size_t kMostInputs = limits::kPasses * kMaxChannels;
inline constexpr std::size_t kMostBytes = UINT32_MAX;

struct Index {
  std::vector<Block> blocks;
  std::vector<Entry> entries;
  std::vector<Entry> parts;  // of shows
};

struct StoredMedia {
  Media media;  // without its files
  std::vector<std::size_t> blocks;
};

struct StoredLength {
  double seconds = 0;
};

struct StoredClip {
  Clip clip;                   // without its transition
  std::size_t transition = 0;  // counting from 1
};

struct StoredShow {
  std::vector<StoredClip> clips;
  bool shuffle = false;
  std::size_t first_part = 0, part_count = 0;  // among the index's
};

// What a demo's block holds.
struct StoredDemo {
  Scene scene;  // without its media, its length, or the title and author, which the index has
  std::optional<StoredLength> length;
  std::vector<StoredMedia> media;
  std::vector<ByteView> modules;  // as yariv
  std::optional<StoredShow> show;
};

// For all blocks together, and for all the files that one demo names.
inline void check_unpacked_size(std::size_t bytes) {
  constexpr std::size_t kMost = limits::kUnpackedBundleBytes;
  if (bytes > kMost) beyond_limit(std::to_string(kMost / limits::kMiB) + " MiB unpacked");
}

// For a demo's record, and for its modules once decoded.
inline void check_demo_size(std::size_t bytes) {
  if (bytes > limits::kModuleBytes) {
    beyond_limit(std::to_string(limits::kModuleBytes / limits::kMiB) + " MiB of code in a demo");
  }
}

// Throws an Error that names no file unless every index is in range and the scene is one that can be played.
void check_consistent(const Demo& demo);

void fields(auto& io, Block& block) {
  io.number(1, block.coder, Coder::modelled);
  io.number(2, block.stored_bytes, kMostBytes);
  io.number(3, block.unpacked_bytes, kMostBytes);
}

void fields(auto& io, Entry& entry) {
  io.number(1, entry.block, kMostBytes);
  io.text(2, entry.title);
  io.text(3, entry.author);
}

void fields(auto& io, Index& index) {
  io.list(1, index.blocks, limits::kBundleBlocks, "blocks");
  io.list(2, index.entries, limits::kBundleBlocks, "demos");
  io.list(3, index.parts, limits::kBundleBlocks, "demos");
}

void fields(auto& io, Size& size) {
  io.number(1, size.width, INT_MAX);
  io.number(2, size.height, INT_MAX);
}

void fields(auto& io, StoredLength& length) { io.floats(1, length.seconds); }

void fields(auto& io, Channel& channel) {
  io.number(1, channel.kind, InputKind::incoming);
  io.number(2, channel.index, INT_MAX);
  io.number(3, channel.sampler.filter, Filter::mipmap);
  io.number(4, channel.sampler.wrap, Wrap::mirror);
  io.number(5, channel.flip, true);
  io.number(6, channel.signal, Signal::summed);
  io.number(7, channel.srgb, true);
  io.text(32, channel.name);
}

void fields(auto& io, Pass& pass) {
  io.number(1, pass.kind, PassKind::sound);
  io.text(2, pass.name);
  io.number(3, pass.buffer, INT_MAX);
  io.list(4, pass.channels, kMaxChannels, "channels");
}

void fields(auto& io, Buffer& buffer) {
  io.text(1, buffer.name);
  io.optional(2, buffer.size);
  io.text(3, buffer.width);
  io.text(4, buffer.height);
  io.number(32, buffer.holds_bytes, true);
}

void fields(auto& io, StoredMedia& stored) {
  io.number(1, stored.media.kind, MediaKind::webcam);
  io.number(2, stored.media.state, MediaState::blank);
  io.number(3, stored.media.red_only, true);
  io.list(4, stored.media.paths, 6, "files for one input");
  io.list(5, stored.blocks, 6, "files for one input");
}

void fields(auto& io, Parameter::Choice& choice) {
  io.text(1, choice.label);
  io.floats(2, choice.value);
}

void fields(auto& io, Keyframe& key) {
  io.floats(1, key.at);
  io.floats(2, key.value);
  io.number(3, key.curve, Keyframe::Curve::step);
}

void fields(auto& io, Parameter& parameter) {
  io.text(1, parameter.name);
  io.number(2, parameter.kind, Parameter::Kind::event);
  io.number(3, parameter.components, 4);
  io.floats(4, parameter.value);
  io.floats(5, parameter.minimum);
  io.floats(6, parameter.maximum);
  io.floats(7, parameter.step);
  io.floats(8, parameter.sweep);
  io.list(9, parameter.keys, limits::kKeyframes, "keyframes of a parameter");
  io.text(32, parameter.label);
  io.list(33, parameter.choices, limits::kChoices, "choices of a parameter");
}

void fields(auto& io, StoredClip& stored) {
  io.text(1, stored.clip.name);
  io.number(2, stored.clip.part, kMostBytes);
  io.floats(3, stored.clip.length);
  io.floats(4, stored.clip.fade);
  io.number(5, stored.transition, kMostBytes);
  io.list(6, stored.clip.parameters, kMaxParameters, "parameters");
  io.number(7, stored.clip.listens, true);
  io.number(8, stored.clip.sounds, true);
}

void fields(auto& io, StoredShow& show) {
  io.list(1, show.clips, limits::kScenes, "scenes");
  io.number(2, show.shuffle, true);
  io.number(3, show.first_part, kMostBytes);
  io.number(4, show.part_count, kMostBytes);
}

void fields(auto& io, StoredDemo& demo) {
  io.text(1, demo.scene.credits.description);
  io.text(2, demo.scene.credits.url);
  io.optional(3, demo.scene.window.size);
  io.number(4, demo.scene.window.full_screen, true);
  io.optional(5, demo.length);
  io.number(6, demo.scene.window.loop, true);
  io.list(7, demo.scene.passes, limits::kPasses, "passes");
  io.list(8, demo.scene.buffers, limits::kPasses, "buffers");
  io.list(9, demo.media, kMostInputs, "media inputs");
  io.list(10, demo.scene.parameters, kMaxParameters, "parameters");
  io.list(kModuleField, demo.modules, limits::kPasses, "passes");
  io.optional(12, demo.show);
}

}  // namespace fragplay::bundle
