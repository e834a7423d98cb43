#include "media/feed.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

#include "base/files.h"
#include "media/audio.h"
#include "samples.h"

namespace fragplay::media {
namespace {

using test::made_by_ffmpeg;
using test::media_with;
using testing::HasSubstr;

constexpr int kToneBin = 100;
constexpr double kToneHertz = kToneBin * 44100.0 / 2048;

Media tone(double amplitude) {
  AudioClip clip;
  for (int i = 0; i < 40 * 2048; ++i) {
    const double sample = 32768 * amplitude * std::sin(2 * std::numbers::pi * kToneHertz * i / kSampleRate);
    clip.samples.insert(clip.samples.end(), 2, static_cast<std::int16_t>(std::lround(sample)));
  }
  return media_with(MediaKind::music, {wav_file(clip)});
}

// The byte for a steady tone: the Blackman window passes 0.42 of it, half of which lands in the positive bin.
double level_of(double amplitude) { return 255 * (20 * std::log10(amplitude * 0.42 / 2) + 100) / 70; }

TEST(Spectrum, AKnownToneLandsInItsBinAtItsLevel) {
  const auto feed = open_feed(tone(0.05), {.flip = true}, kAllDecoders);
  ASSERT_TRUE(feed->seek(1.5));
  const ByteView texels = feed->texture().texels;
  EXPECT_EQ(feed->texture().layout, (TextureLayout{.format = TexelFormat::r8, .size = {512, 2}}));
  EXPECT_EQ(texels[kToneBin], std::floor(level_of(0.05)));
  EXPECT_EQ(texels[kToneBin + 1], std::floor(level_of(0.05 * 0.25 / 0.42)));
  EXPECT_EQ(texels[kToneBin + 3], 0);
  EXPECT_EQ(std::ranges::max(texels.subspan(512)), 134);
  EXPECT_EQ(std::ranges::min(texels.subspan(512)), 121);
}

float bin_of(Feed& feed, double seconds, int bin) {
  feed.seek(seconds);
  float value = 0;
  std::memcpy(&value, &feed.texture().texels.at(bin * sizeof(Vec4)), sizeof value);
  return value;
}

TEST(Signals, OfAKnownTone) {
  const auto open = [](Signal signal) { return open_feed(tone(0.05), {.signal = signal}, kAllDecoders); };
  EXPECT_NEAR(bin_of(*open(Signal::spectrum), 1, kToneBin), 0.1, 1e-4);
  EXPECT_NEAR(bin_of(*open(Signal::spectrum), 1, kToneBin + 1), 0, 1e-4);
  EXPECT_NEAR(bin_of(*open(Signal::summed), 1, kToneBin + 50), 0.1, 1e-3);
  EXPECT_EQ(bin_of(*open(Signal::levels), 1.5, kToneBin), static_cast<float>(std::floor(level_of(0.05))) / 255);
  EXPECT_NEAR(bin_of(*open(Signal::wave), 0, 0), 0.5, 0.01);
}

TEST(Signals, FollowTheirRecurrencesWhateverWasAskedBefore) {
  const auto open = [](Signal signal) { return open_feed(tone(0.05), {.signal = signal}, kAllDecoders); };
  const auto plain = open(Signal::spectrum), smoothed = open(Signal::smoothed), integrated = open(Signal::integrated);
  const float much_later = bin_of(*integrated, 1000, kToneBin);
  float slow = 0, quick = 0, sum = 0;
  for (int reading = 0; reading < 100; ++reading) {
    const double seconds = reading / 60.0;
    slow = 0.9F * slow + 0.1F * bin_of(*plain, seconds, kToneBin);
    quick = 0.6F * quick + 0.4F * bin_of(*plain, seconds, kToneBin);
    sum += quick;
    ASSERT_NEAR(bin_of(*smoothed, seconds, kToneBin), slow, 1e-5) << reading;
    ASSERT_NEAR(bin_of(*integrated, seconds, kToneBin), sum, 1e-4) << reading;
  }
  EXPECT_EQ(bin_of(*integrated, 1000, kToneBin), much_later);
  EXPECT_LT(much_later, 1024);
}

TEST(Spectrum, FadesByAFifthAtEachReading) {
  AudioClip clip = *decode_audio(tone(0.05), kAllDecoders);
  clip.samples.resize(clip.samples.size() * 2);
  const auto feed = open_feed(media_with(MediaKind::music, {wav_file(clip)}), {}, kAllDecoders);
  feed->seek(2);
  const int before = feed->texture().texels[kToneBin];
  feed->seek(2 + 10 / 60.0);
  EXPECT_NEAR(before - feed->texture().texels[kToneBin], level_of(1) - level_of(std::pow(0.8, 10)), 1);
}

TEST(Spectrum, DependsOnTheTimeAloneAndLoops) {
  const Media music{.kind = MediaKind::music, .state = MediaState::stand_in};
  const auto played = open_feed(music, {}, kAllDecoders);
  const auto jumped = open_feed(music, {}, kAllDecoders);
  for (int frame = 0; frame <= 150; ++frame) played->seek(frame / 30.0);
  jumped->seek(5);
  EXPECT_EQ(played->texture().texels, jumped->texture().texels);
  EXPECT_DOUBLE_EQ(jumped->position(), 1);
  EXPECT_FALSE(jumped->seek(5));
}

TEST(Audio, EveryFormatAndRateGivesTheSameTone) {
  const std::vector<std::pair<std::string, test::Words>> formats{{"wav", {"-c:a", "pcm_u8"}},
                                                                 {"wav", {"-c:a", "pcm_s24le", "-ar", "48000"}},
                                                                 {"wav", {"-c:a", "pcm_f32le", "-ar", "22050"}},
                                                                 {"ogg", {"-c:a", "libvorbis"}},
                                                                 {"mp3", {}},
                                                                 {"flac", {"-ar", "96000"}}};
  for (const auto& [extension, options] : formats) {
    SCOPED_TRACE(extension + " " + testing::PrintToString(options));
    const Media media =
        media_with(MediaKind::music, {made_by_ffmpeg("sine=d=1:f=" + std::to_string(kToneHertz), extension, options)});
    const auto clip = decode_audio(media, kAllDecoders);
    EXPECT_NEAR(clip->seconds(), 1, 0.005);
    const auto feed = open_feed(media, {}, kAllDecoders);
    feed->seek(0.9);
    const ByteView spectrum = ByteView(feed->texture().texels).first(512);
    EXPECT_EQ(std::ranges::max_element(spectrum) - spectrum.begin(), kToneBin);
    EXPECT_NEAR(spectrum[kToneBin], level_of(0.125), 3);
    EXPECT_EQ(decode_audio(media, kAllDecoders), clip);
  }
}

TEST(Audio, DamagedFilesAreRefusedByName) {
  const Bytes wav = tone(0.5).files[0];
  for (const Bytes& file : {Bytes(wav.data(), wav.data() + 44), Bytes(3000, 'x')}) {
    EXPECT_THAT([&] { (void)decode_audio(media_with(MediaKind::music, {file}), kAllDecoders); },
                testing::ThrowsMessage<Error>(HasSubstr("file0: ")));
  }
}

TEST(Audio, AWavWhoseLengthWasNeverFilledInIsWhole) {
  const Media whole = tone(0.5);
  for (const std::uint8_t byte : {0x00, 0xff}) {
    Media unfinished = whole;
    std::fill_n(&unfinished.files[0][40], 4, byte);
    EXPECT_TRUE(decode_audio(unfinished, kAllDecoders)->samples == decode_audio(whole, kAllDecoders)->samples);
  }
}

TEST(Audio, HoursOfSilenceInASmallFileAreRefused) {
  const Bytes file = made_by_ffmpeg("anullsrc=r=8000:cl=mono:d=7000:n=32768", "flac", {"-frame_size", "32768"});
  EXPECT_THAT([&] { (void)decode_audio(media_with(MediaKind::music, {file}), kAllDecoders); },
              testing::ThrowsMessage<Error>(HasSubstr("limit of 1024 MiB")));
}

// 6 seconds at 10 frames a second. The top half of frame n has the level 4 n, and the bottom half is black.
Media counting_video(const std::string& extension, const test::Words& options) {
  return media_with(MediaKind::video,
                    {made_by_ffmpeg("color=s=32x32:r=10:d=6,format=gray,geq='4*N*lt(Y,16)'", extension, options)});
}

TEST(Video, ShowsTheFrameOfEachTimeInAnyOrderAndLoops) {
  const auto feed =
      open_feed(counting_video("mp4", {"-pix_fmt", "yuv420p", "-crf", "1", "-g", "25"}), {}, kAllDecoders);
  EXPECT_EQ(feed->texture().layout, (TextureLayout{.size = {32, 32}}));
  for (const int frame : {0, 1, 3, 47, 59, 60, 6031}) {
    ASSERT_TRUE(feed->seek(frame / 10.0));
    EXPECT_NEAR(feed->texture().texels[0], 4 * (frame % 60), 1.5) << frame;
    EXPECT_NEAR(feed->position(), frame % 60 / 10.0, 1e-6);
    EXPECT_FALSE(feed->seek(frame / 10.0 + 0.05));
  }
}

TEST(Video, FlipsAndNeedsNoLengthInItsHeader) {
  const auto feed = open_feed(counting_video("mkv", {"-c:v", "ffv1", "-live", "1"}), {.flip = true}, kAllDecoders);
  feed->seek(7);
  EXPECT_THAT(ByteView(feed->texture().texels).first(4), testing::ElementsAre(0, 0, 0, 255));
  EXPECT_THAT(ByteView(feed->texture().texels).last(4), testing::ElementsAre(40, 40, 40, 255));
}

TEST(Video, APlaylistInDisguiseIsRefused) {
  const test::Scratch scratch;
  const std::string other =
      scratch.write("other.ts", text_of(made_by_ffmpeg("color=s=32x32:d=1[out0];sine=d=1[out1]", "ts")));
  // ffmpeg reads the list as /dev/stdin, and follows a relative path from there.
  const FileHandle inherited(std::fopen(other.c_str(), "rb"));
  const std::string name = "fd/" + std::to_string(fileno(inherited.get()));
  const std::string list = "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n" + other + "\n#EXT-X-ENDLIST\n";
  for (const std::string& text : {list, "ffconcat version 1.0\nfile " + name + "\n"}) {
    for (const MediaKind kind : {MediaKind::video, MediaKind::music}) {
      EXPECT_THAT([&] { (void)open_feed(media_with(kind, {Bytes(text.begin(), text.end())}), {}, kAllDecoders); },
                  testing::ThrowsMessage<Error>(HasSubstr("file0: cannot be decoded")));
    }
  }
}

TEST(Video, TheStandInMoves) {
  const auto feed = open_feed({.kind = MediaKind::video, .state = MediaState::stand_in}, {}, kAllDecoders);
  feed->seek(0);
  const Bytes first = feed->texture().texels;
  EXPECT_TRUE(feed->seek(0.5));
  EXPECT_FALSE(feed->texture().texels == first);
}

}  // namespace
}  // namespace fragplay::media
