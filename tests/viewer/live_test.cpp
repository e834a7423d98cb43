#include <csignal>

#include "live/live_inputs.h"
#include "tones.h"

namespace fragplay::test {
namespace {

class Live : public ViewerRun {
 protected:
  // In a window of 600 x 400: the first check box, the edge of the sign, and a place that no panel covers.
  static constexpr int kBoxX = 422, kBoxY = 35, kSignX = 300, kSignY = 313, kFreeX = 100, kFreeY = 130;
  static constexpr Rgb kSign{196, 28, 40}, kDark{0, 0, 0};

  // ALSA's only device reads three minutes of a tone.
  Words with_microphone() {
    const std::string sound = files.write("in.raw", text_of(bytes_of(tone_in_bin(93, 180 * 44100, 1))));
    return {"ALSA_CONFIG_PATH=" +
            files.write("in.conf", "pcm.!default { type file slave.pcm { type null } file \"/dev/null\" infile \"" +
                                       sound + "\" format raw }")};
  }

  void write_watcher() {
    files.write("a.glsl", image_shader("c = step(.5, texture(iChannel0, p / iResolution.xy));"));
    files.write("fragplay.toml", "title = 'A'\n[[pass]]\ncode = 'a.glsl'\nchannel0 = { type = 'webcam' }\n");
  }

  // An ffmpeg that notes how it was called, and has a generated video of 4:3 for its camera: green, above blue.
  Words with_webcam() {
    files.write("bin/ffmpeg", R"(#!/bin/sh
        echo "$$ $*" >>"$0.calls"
        shift 9
        PATH=${PATH#*:} exec ffmpeg -v error -re -f lavfi -i 'color=lime:320x120[a];color=blue:320x120[b];[a][b]vstack' "$@")");
    std::filesystem::permissions(files.entry("bin/ffmpeg"), std::filesystem::perms::owner_all);
    files.write("bin/ffmpeg.calls", "");
    return {"PATH=" + files.path("bin") + ":" + std::getenv("PATH")};
  }

  void start_here(Words arguments, const Words& environment) {
    arguments.append_range(Words{".", "--size", "600x400", "--scale", "0.2"});
    start(arguments, environment);
  }
};

TEST_F(Live, TheMicrophoneIsOnlyOnWhileItIsTickedAndNotInTheNextRun) {
  write_analyser(files, "type = 'microphone'");
  start_here({"--overlay", "always"}, with_microphone());
  ASSERT_TRUE(says("to let this shader use the microphone"));
  ASSERT_TRUE(shows(kFreeX, kFreeY, kDark));
  ASSERT_TRUE(eventually([&] { return desktop.pixel(kBoxX, kBoxY) != kDark; }));
  EXPECT_TRUE(is_titled("A - fragplay"));
  for (const bool is_on : {true, false, true}) {
    desktop.click(kBoxX, kBoxY);
    ASSERT_TRUE(is_titled(is_on ? "(microphone on) A - fragplay" : "A - fragplay"));
    ASSERT_TRUE(shows(kFreeX, kFreeY, is_on ? Rgb{93, 255, 0} : kDark));
  }
  quit();
  start_here({}, with_microphone());
  ASSERT_TRUE(says("to let this shader use the microphone"));
  EXPECT_TRUE(is_titled("A - fragplay"));
  quit();
}

TEST_F(Live, TheWebcamIsNotOpenedUnasked) {
  write_watcher();
  start_here({"--microphone", "--webcam-device", "/dev/video2"}, with_webcam());
  ASSERT_TRUE(says("to let this shader use the webcam"));
  EXPECT_TRUE(is_titled("A - fragplay"));
  quit();
  EXPECT_EQ(files.read("bin/ffmpeg.calls"), "");
}

TEST_F(Live, TheWebcamIsUprightHasItsSignAndClosesWithItsShader) {
  write_watcher();
  start_here({"--webcam", "--webcam-device", "/dev/video2"}, with_webcam());
  ASSERT_TRUE(shows(kFreeX, kFreeY, kGreen));
  EXPECT_EQ(desktop.pixel(kFreeX, 390), kBlue);
  EXPECT_TRUE(shows(kSignX, kSignY, kSign)) << "even with no overlay";
  EXPECT_TRUE(is_titled("(webcam on) A - fragplay"));
  EXPECT_THAT(program->err(), testing::Not(testing::HasSubstr("is blank")));
  const std::string call = files.read("bin/ffmpeg.calls");
  EXPECT_THAT(call, testing::HasSubstr("-f v4l2 -i /dev/video2"));

  save("fragplay.toml", "title = 'A'\n[[pass]]\ncode = 'a.glsl'\nchannel0 = { type = 'none' }\n");
  ASSERT_TRUE(is_titled("A - fragplay"));
  EXPECT_NE(kill(std::stoi(call), 0), 0) << "ffmpeg has ended";
  EXPECT_TRUE(shows(kSignX, kSignY, kDark));
  quit();
}

TEST_F(Live, ADeviceThatIsNotThereIsReportedAndTheShaderPlaysOn) {
  write_watcher();
  start_here({"--webcam", "--webcam-device", files.path("no-camera")}, {});
  ASSERT_TRUE(says("the webcam failed"));
  EXPECT_TRUE(is_titled("A - fragplay"));
  quit();
  write_analyser(files, "type = 'microphone'");
  start_here({"--microphone"}, {});
  ASSERT_TRUE(says("there is no microphone"));
  EXPECT_TRUE(is_titled("A - fragplay"));
  quit();
}

TEST(SoundFeed, AnIntegralGrowsEvenlyAsItsRingGoesRound) {
  const auto tap = std::make_shared<live::SoundTap>();
  const auto feed = live::open_sound_feed(tap, Signal::integrated);
  const std::vector<std::int16_t> loud = tone_in_bin(100, 44100, 1), silent(44100);
  const auto after_a_second_of = [&](const std::vector<std::int16_t>& samples) {
    tap->add(samples);
    EXPECT_TRUE(feed->seek(0));
    return std::bit_cast<float>(words_of(feed->texture().texels)[4 * 100]);
  };
  after_a_second_of(loud);
  const float total = after_a_second_of(silent);
  EXPECT_GT(total, 1);
  for (int second = 0; second < 12; ++second) EXPECT_NEAR(after_a_second_of(silent), total, 1e-3) << second;
}

TEST(Webcam, TheFirstCameraIsFoundInFfmpegsList) {
  EXPECT_EQ(live::first_camera_in("Auto-detected sources for dshow:\r\n"
                                  "  @device_cm_{33D9} [Microphone (USB video)] (audio)\r\n"
                                  "* @device_pnp_usb#vid_04f2 [Camera [front] (HD)] (video, audio)\r\n"
                                  "  @device_sw_{860B} [Virtual] (video)\r\n"),
            "Camera [front] (HD)");
  EXPECT_EQ(live::first_camera_in("Cannot list sources: I/O error\n"), "");
}

}  // namespace
}  // namespace fragplay::test
