#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <numbers>

#include "viewer_run.h"

namespace fragplay::test {
namespace {

constexpr int kRate = 44100;

// An ALSA configuration whose only device writes to heard.raw.
Words recording_device(const Scratch& files) {
  return {"ALSA_CONFIG_PATH=" + files.write("record.conf", "pcm.!default { type file slave.pcm { type null } file \"" +
                                                               files.write("heard.raw", "") + "\" format raw }")};
}

std::vector<std::int16_t> heard(const Scratch& files) {
  const std::string bytes = files.read("heard.raw");
  std::vector<std::int16_t> samples(bytes.size() / 4 * 2);
  if (!samples.empty()) std::memcpy(samples.data(), bytes.data(), 2 * samples.size());
  return samples;
}

// 2048 samples in stereo, which loop without a seam, of the tone at the middle of an FFT bin.
std::string tone_samples(int bin) {
  std::vector<std::int16_t> samples(2 * 2048);
  for (int i = 0; i < 2 * 2048; i += 2) {
    samples[i] = samples[i + 1] = static_cast<std::int16_t>(1000 * std::sin(std::numbers::pi * bin * i / 2048));
  }
  return {reinterpret_cast<const char*>(samples.data()), 2 * samples.size()};
}

std::string wav_of(const std::string& samples) {
  const auto word = [](std::size_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
  return "RIFF" + word(36 + samples.size()) + "WAVEfmt " + word(16) + word(0x00020001) + word(kRate) +
         word(4UL * kRate) + word(0x00100004) + "data" + word(samples.size()) + samples;
}

// Red is the loudest bin of the spectrum.
void write_analyser(const Scratch& files, const std::string& input) {
  files.write("bins.glsl", image_shader(R"(
      for (int i = 0; i < 256; i++) {
        float level = texelFetch(iChannel0, ivec2(i, 0), 0).x;
        if (level > c.a) c = vec4(float(i) / 255., 1, 0, level);
      })"));
  files.write("fragplay.toml", "[[pass]]\ncode = 'bins.glsl'\nchannel0 = { " + input + " }\n");
}

TEST_P(OnBothBackEnds, AToneIsHeardAndLandsInItsBin) {
  files.write("tone.wav", wav_of(tone_samples(93)));
  write_analyser(files, "file = 'tone.wav'");
  start({".", "--scale", "0.1"}, recording_device(files));
  ASSERT_TRUE(shows({93, 255, 0}));
  EXPECT_TRUE(eventually([&] { return files.read("heard.raw").contains(tone_samples(93)); }));
  quit();
}

TEST_F(ViewerRun, AFileFeedsTheMicrophoneAndPlaysOnWithoutAnAudioDevice) {
  write_analyser(files, "type = 'microphone'");
  start({".", "--scale", "0.1", "--audio", files.write("given.wav", wav_of(tone_samples(20)))});
  ASSERT_TRUE(says("playing without sound"));
  ASSERT_TRUE(shows({20, 255, 0}));
  desktop.drop(files.write("dropped.take3", wav_of(tone_samples(150))));
  ASSERT_TRUE(shows({150, 255, 0}));
  quit();
}

TEST_F(ViewerRun, AVideoFeedsTheWebcamWhereThereIsFfmpeg) {
  const Outcome made = run({"ffmpeg", "-f", "lavfi", "-i", "color=black:s=16x16:r=5:d=1,negate=enable='gte(t,0.5)'",
                            "-c:v", "ffv1", files.path("flash.mkv")});
  ASSERT_EQ(made.status, 0) << made.err;
  files.write("image.glsl", image_shader("c = vec4(step(.5, texture(iChannel0, vec2(.5)).r), 0, 1, 1);"));
  files.write("fragplay.toml", "[[pass]]\ncode = 'image.glsl'\nchannel0 = { type = 'webcam' }\n");
  start({".", "--video", "flash.mkv", "--pause", "--fps", "1.25"});
  ASSERT_TRUE(shows(kBlue));
  desktop.key("period");
  ASSERT_TRUE(shows({255, 0, 255}));
  quit();

  start({".", "--video", "flash.mkv"}, {"PATH=" + files.path()});
  ASSERT_TRUE(says("ffmpeg"));
  ASSERT_TRUE(shows(kBlue));
  quit();
}

TEST_F(ViewerRun, ASoundPassIsHeardExactlyAndFromTheTimeOfThePicture) {
  // Each sample spells its own number: the high bits on the left, and the low ones on the right.
  files.write("sound.glsl", "vec2 mainSound(int n, float t) { return (vec2(n >> 12, n & 4095) + 1.5) / 32768.; }");
  files.write("image.glsl", plain_shader(kRed));
  files.write("fragplay.toml", "[[pass]]\ncode = 'image.glsl'\n[[pass]]\ntype = 'sound'\ncode = 'sound.glsl'\n");
  // The first sample at or after `from` that starts an unbroken run, or -1.
  const auto run_from = [&](int from) {
    const std::vector<std::int16_t> samples = heard(files);
    int length = 0;
    int last = 0;
    for (std::size_t i = 0; i < samples.size(); i += 2) {
      const int number = (samples[i] - 1) * 4096 + samples[i + 1] - 1;
      length = number >= from && number == last + 1 ? length + 1 : 0;
      last = number;
      if (length == 5000) return number - length;
    }
    return -1;
  };
  const auto began = std::chrono::steady_clock::now();
  const auto elapsed = [&] { return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count(); };
  start({".", "--time", "50"}, recording_device(files));
  ASSERT_TRUE(eventually([&] { return run_from(0) >= 0; })) << program->err();
  EXPECT_GE(run_from(0), 50 * kRate);
  ASSERT_TRUE(eventually([&] { return run_from(51 * kRate) >= 0; }));
  EXPECT_GT(elapsed(), 0.8) << "the sound ran ahead of the clock";
  quit();
}

}  // namespace
}  // namespace fragplay::test
