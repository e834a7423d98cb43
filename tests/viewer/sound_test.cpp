#include <algorithm>
#include <chrono>
#include <cstring>

#include "media/audio.h"
#include "tones.h"

namespace fragplay::test {
namespace {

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

std::string wav_of_tone(int bin) { return std::string(text_of(media::wav_file({tone_in_bin(bin, 2048, 2)}))); }

TEST_P(OnBothBackEnds, AToneIsHeardAndLandsInItsBin) {
  files.write("tone.wav", wav_of_tone(93));
  write_analyser(files, "file = 'tone.wav'");
  start({".", "--scale", "0.1"}, recording_device(files));
  ASSERT_TRUE(shows({93, 255, 0}));
  EXPECT_TRUE(
      eventually([&] { return files.read("heard.raw").contains(text_of(bytes_of(tone_in_bin(93, 2048, 2)))); }));
  quit();
}

TEST_F(ViewerRun, AFileFeedsTheMicrophoneAndPlaysOnWithoutAnAudioDevice) {
  write_analyser(files, "type = 'microphone'");
  start({".", "--scale", "0.1", "--audio", files.write("given.wav", wav_of_tone(20))});
  ASSERT_TRUE(says("playing without sound"));
  ASSERT_TRUE(shows({20, 255, 0}));
  desktop.drop(files.write("dropped.take3", wav_of_tone(150)));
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
  EXPECT_GE(run_from(0), 50 * kSampleRate);
  ASSERT_TRUE(eventually([&] { return run_from(51 * kSampleRate) >= 0; }));
  EXPECT_GT(elapsed(), 0.8) << "the sound ran ahead of the clock";
  quit();
}

}  // namespace
}  // namespace fragplay::test
