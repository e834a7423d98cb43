#include "media/resolve.h"

#include <gmock/gmock.h>

#include <cstdlib>

#include "media/stock.h"
#include "samples.h"
#include "support/system.h"

namespace fragplay::media {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Resolve : public testing::Test {
 protected:
  Resolve() { test::set_variable(test::kCacheVariable, scratch_.path("cache")); }

  Media resolved(const Media& media) {
    Scene scene{.media = {media}};
    search_.on_look = [&](const std::string& path) { last_looked_at_ = path; };
    resolve(scene, search_, [&](const std::string& notice) { notices_.push_back(notice); });
    return scene.media[0];
  }
  std::string content_at(const std::string& path) {
    const Media media = resolved({.paths = {path}});
    return media.files.empty() ? "nothing" : std::string(text_of(media.files[0]));
  }

  test::Scratch scratch_;
  Search search_{
      .media_folders = {scratch_.path("media")}, .source_folder = scratch_.path("source"), .missing = Missing::blank};
  std::vector<std::string> notices_;
  std::string last_looked_at_;
  std::string london_ = find_stock_id("5")->file;
};

TEST(Stock, IsFoundByFileAndByEitherId) {
  const Stock* bayer = find_stock_id("Xdf3zn");
  ASSERT_TRUE(bayer);
  EXPECT_EQ(find_stock_id("28"), bayer);
  EXPECT_EQ(find_stock_file(std::string("/media/a/") + bayer->file), bayer);
  EXPECT_TRUE(media_of(*bayer).red_only);
  EXPECT_FALSE(find_stock_id(""));
  EXPECT_FALSE(find_stock_file("bayer.png"));
  EXPECT_EQ(cube_face_paths("a.b/sky.png")[5], "a.b/sky_5.png");
}

TEST_F(Resolve, StockFilesComeFromMediaThenBesideTheSourceThenTheCache) {
  for (const std::string folder : {"cache/fragplay/media/", "source/", "media/"}) {
    const std::string path = scratch_.write(folder + london_, folder);
    EXPECT_EQ(content_at("/media/a/" + london_), folder);
    EXPECT_EQ(last_looked_at_, path);
  }
  EXPECT_THAT(notices_, ElementsAre());
}

TEST_F(Resolve, TheUsersOwnPathWinsOverAFileOfTheSameName) {
  scratch_.write("media/a.png", "elsewhere");
  EXPECT_EQ(content_at("art/a.png"), "elsewhere");
  scratch_.write("source/art/a.png", "own");
  EXPECT_EQ(content_at("art/a.png"), "own");
}

TEST_F(Resolve, APathLeavesTheFoldersOnlyWhereThatIsAllowed) {
  const std::string outside = scratch_.write("private.png", "private");
  scratch_.write("source/art/x", "");
  std::filesystem::create_symlink(outside, scratch_.path("source/link.png"));
  std::filesystem::create_symlink("..", scratch_.path("source/up"));
  for (const std::string& path :
       test::Words{outside, "../private.png", "art/../../private.png", "link.png", "up/private.png"}) {
    search_.follow_any_path = false;
    EXPECT_EQ(content_at(path), "nothing") << path;
    search_.follow_any_path = true;
    EXPECT_EQ(content_at(path), "private") << path;
  }
}

TEST_F(Resolve, SmallFilesThatUnpackToTooMuchTogetherAreRefused) {
  Bytes file = test::png_of({8, 8}, 1, Bytes(64));
  file[18] = file[22] = 0x20;  // 8,200 a side
  Scene scene{.media = std::vector(3, test::media_with(MediaKind::image, {file}))};
  resolve(scene, search_, {});
  scene.media.push_back(scene.media[0]);
  EXPECT_THAT([&] { resolve(scene, search_, {}); }, testing::ThrowsMessage<Error>(HasSubstr("limit of 1024 MiB")));
}

TEST_F(Resolve, APipeIsNotOpened) {
  scratch_.write("source/x", "");
  test::make_pipe(scratch_.path("source/pipe.png"));
  EXPECT_EQ(content_at("pipe.png"), "nothing");
  for (const std::string& path : test::Words{scratch_.path("source/pipe.png"), scratch_.path("source"), "/dev/zero"}) {
    search_.audio_file = path;
    EXPECT_THAT([&] { resolved({.kind = MediaKind::music}); }, testing::ThrowsMessage<Error>(HasSubstr("plain file")));
  }
}

TEST_F(Resolve, HugeFilesAndTooManyVideosAreRefused) {
  scratch_.write("source/huge.png", "");
  std::filesystem::resize_file(scratch_.entry("source/huge.png"), std::uintmax_t{2} << 30);
  scratch_.write("source/small.png", "x");
  Scene images{.media = {{.paths = {"small.png"}}, {.paths = {"huge.png"}}}};
  EXPECT_THAT([&] { resolve(images, search_, {}); }, testing::ThrowsMessage<Error>(HasSubstr("limit of 2048 MiB")));
  Scene videos{.media = std::vector(17, test::media_with(MediaKind::video, {Bytes(1)}))};
  EXPECT_THAT([&] { resolve(videos, search_, {}); }, testing::ThrowsMessage<Error>(HasSubstr("limit of 16 videos")));
}

TEST_F(Resolve, AMissingFileIsAnErrorOrANamedSubstitute) {
  EXPECT_EQ(resolved({.paths = {london_}}).state, MediaState::blank);
  search_.missing = Missing::stand_in;
  EXPECT_EQ(resolved({.paths = {london_}}).state, MediaState::stand_in);
  EXPECT_THAT(notices_,
              testing::IsSupersetOf({HasSubstr("a blank for 'London'"), HasSubstr("a stand-in for 'London'")}));

  search_.missing = Missing::error;
  scratch_.write("source/sky.png", "");
  EXPECT_THAT([&] { resolved({.kind = MediaKind::cubemap, .paths = cube_face_paths("sky.png")}); },
              testing::ThrowsMessage<Error>(HasSubstr("'sky_1.png'")));
}

TEST_F(Resolve, ADeviceThatTheUserHasAllowedIsNotCalledBlank) {
  search_.live.microphone = true;
  for (const MediaKind kind : {MediaKind::microphone, MediaKind::music, MediaKind::webcam}) resolved({.kind = kind});
  EXPECT_THAT(notices_, ElementsAre(HasSubstr("the webcam is blank")));
}

TEST_F(Resolve, ADeviceIsBlankUnlessTheUserGivesAFile) {
  search_.missing = Missing::error;
  EXPECT_EQ(resolved({.kind = MediaKind::microphone}).state, MediaState::blank);
  EXPECT_THAT(notices_, ElementsAre(HasSubstr("--audio")));
  search_.audio_file = scratch_.write("song.wav", "song");
  EXPECT_EQ(text_of(resolved({.kind = MediaKind::microphone}).files.at(0)), "song");
  EXPECT_EQ(resolved({.kind = MediaKind::webcam}).state, MediaState::blank);
}

}  // namespace
}  // namespace fragplay::media
