#include <nlohmann/json.hpp>
#include <set>

#include "viewer/card_list.h"
#include "viewer_run.h"

namespace fragplay::test {
namespace {

using testing::ElementsAre;
using viewer::CardList;

TEST(CardList, FindsByEveryWordAndSortsWhatItFinds) {
  CardList::Shelf shelf;
  for (const char* file : {"a", "b", "c", "d"}) shelf.sources.push_back(std::make_shared<viewer::Source>(file));
  CardList cards({shelf}, CardList::Order::as_listed);
  const auto found = [&](const std::string& query) {
    cards.search(query);
    Words titles;
    for (int place = 0; place < cards.size(); ++place) titles.push_back(cards.at(place).listing.title);
    return titles;
  };
  cards.describe({{"Waves", "maker", "Aa1111", "sea water", 90, 1}, {"deep sea", "Other", "Bb2222", "", 50, 4}});
  EXPECT_THAT(found("c"), ElementsAre("c"));
  cards.describe({{"Sea", "maker", "Cc3333", "", 1, 3}, {"Seashell", "third", "Dd4444", "", 70, 2}});
  EXPECT_THAT(found(" SEA "), ElementsAre("Sea", "Seashell", "deep sea", "Waves"));
  EXPECT_THAT(found("maker  wat"), ElementsAre("Waves"));
  EXPECT_THAT(found("bb2222"), ElementsAre("deep sea"));
  EXPECT_THAT(found("sea land"), ElementsAre());
  cards.sort(CardList::Order::likes);
  EXPECT_THAT(found("sea"), ElementsAre("Waves", "Seashell", "deep sea", "Sea"));
  cards.sort(CardList::Order::date);
  EXPECT_THAT(found(""), ElementsAre("deep sea", "Sea", "Seashell", "Waves"));
  cards.sort(CardList::Order::name);
  EXPECT_THAT(found("maker"), ElementsAre("Sea", "Waves"));
}

class Finding : public ViewerRun {
 protected:
  Finding() {
    write_shader("saved/a.json", "Aa1111", "Embers", kRed, 1);
    write_shader("saved/b.json", "Bb2222", "Meadow", kGreen, 5);
    write_shader("saved/c.json", "Cc3333", "Fog horn", kBlue, 9);
  }

  void write_shader(const std::string& file, const std::string& id, const std::string& name, Rgb colour, int likes) {
    const nlohmann::json info{
        {"id", id}, {"name", name}, {"likes", likes}, {"tags", {"tag" + id}}, {"description", "Press W."}};
    files.write(
        file,
        nlohmann::json{{"info", info}, {"renderpass", {{{"type", "image"}, {"code", plain_shader(colour)}}}}}.dump());
  }

  // Each run has the same user's folders.
  void start_with(Words arguments) {
    arguments.append_range(Words{"--size", "600x400"});
    start(arguments, {"XDG_STATE_HOME=" + files.path("state"), "XDG_CACHE_HOME=" + files.path("cache")});
  }

  // A thumbnail from the cache is a JPEG.
  [[nodiscard]] bool first_card_is(Rgb colour) {
    return eventually([&] {
      return std::ranges::equal(desktop.pixel(kFirstCard, kCardRow), colour,
                                [](int a, int b) { return std::abs(a - b) < 4; });
    });
  }

  [[nodiscard]] std::vector<std::filesystem::path> cached(const std::string& kind) const {
    std::error_code absent;
    std::vector<std::filesystem::path> paths;
    for (const auto& file : std::filesystem::directory_iterator(files.entry("cache/fragplay/" + kind), absent)) {
      if (file.path().extension() == ".cbor") paths.push_back(file);
    }
    return paths;
  }
};

TEST_F(Finding, TypingSearchesEvenWithTheLettersOfShortcuts) {
  start_with({"saved"});
  desktop.act({"type", "fog horné"});
  desktop.key("BackSpace");
  ASSERT_TRUE(first_card_is(kBlue));
  desktop.key("Return");
  ASSERT_TRUE(is_titled("Fog horn - fragplay"));
  desktop.key("g");  // which is not typed
  ASSERT_TRUE(is_titled("fragplay"));
  ASSERT_TRUE(first_card_is(kBlue));
  desktop.key("Escape");
  ASSERT_TRUE(first_card_is(kRed));
  desktop.act({"type", "nothing"});
  desktop.act({"key", "Return", "Down", "ctrl+d", "Escape"});
  desktop.act({"type", "tagbb"});
  ASSERT_TRUE(first_card_is(kGreen));
  desktop.key("Escape");
  quit();
}

TEST_F(Finding, TheMenuSortsByLikes) {
  start_with({"saved"});
  ASSERT_TRUE(first_card_is(kRed));
  desktop.click(290, 30);
  desktop.key("Escape");  // which only closes the menu
  desktop.click(290, 30);
  desktop.click(320, 95);
  ASSERT_TRUE(first_card_is(kBlue));
  quit();
}

TEST_F(Finding, FavouritesHeadTheGalleryInLaterRuns) {
  start_with({"saved"});
  ASSERT_TRUE(first_card_is(kRed));
  desktop.click(545, 100);  // the second card's star
  quit();
  start_with({});
  ASSERT_TRUE(first_card_is(kGreen));
  desktop.key("Return");
  ASSERT_TRUE(is_titled("Meadow - fragplay"));
  desktop.act({"key", "ctrl+d", "g", "Home", "Return"});
  ASSERT_TRUE(is_titled("Aurora - fragplay"));
  quit();
}

TEST_F(Finding, CachesAreUsedUntilAFileChangesAndSurviveDamage) {
  const auto visit = [&](Rgb first) {
    start_with({"saved"});
    ASSERT_TRUE(first_card_is(first));
    ASSERT_TRUE(eventually([&] { return cached("thumbnails").size() == 3 && cached("index").size() == 1; }));
  };
  const auto versions = [&] {
    std::set<std::filesystem::file_time_type> times;
    for (const char* kind : {"thumbnails", "index"}) {
      for (const auto& file : cached(kind)) times.insert(last_write_time(file));
    }
    return times;
  };
  visit(kRed);
  quit();
  const auto first_versions = versions();
  visit(kRed);
  quit();
  EXPECT_EQ(versions(), first_versions);

  write_shader("saved/a.json", "Aa1111", "Snow", kWhite, 1);
  visit(kWhite);
  desktop.act({"type", "snow"});
  ASSERT_TRUE(eventually([&] { return desktop.pixel(kSecondCard, kCardRow)[1] < 50; }));
  ASSERT_TRUE(first_card_is(kWhite));
  desktop.key("Escape");
  quit();

  for (const char* kind : {"thumbnails", "index"}) {
    for (const auto& file : cached(kind)) resize_file(file, file_size(file) / 2);
  }
  visit(kWhite);
  quit();

  const Bytes nested_arrays(1'000'000, 0x81);
  for (const char* kind : {"thumbnails", "index"}) {
    for (const auto& file : cached(kind)) write_file(file, nested_arrays);
  }
  visit(kWhite);
  quit();
}

TEST_F(Finding, AProjectsThumbnailIsKeptToo) {
  for (const std::string name : {"a", "b"}) {
    files.write("projects/" + name + "/fragplay.toml", "[[pass]]\ncode = 'image.glsl'");
    files.write("projects/" + name + "/image.glsl", plain_shader(kRed));
  }
  start_with({"projects"});
  ASSERT_TRUE(eventually([&] { return cached("thumbnails").size() == 2; }));
  quit();
  const std::filesystem::path kept = cached("thumbnails").front();
  const auto written = last_write_time(kept);
  start_with({"projects"});
  ASSERT_TRUE(eventually([&] { return desktop.pixel(kSecondCard, kCardRow)[0] > 250; }));
  quit();
  EXPECT_EQ(last_write_time(kept), written);
}

TEST_F(Finding, AnAddressLeadsToAShaderOnceItsFolderHasBeenOpened) {
  start_with({"https://www.shadertoy.com/view/Bb2222"});
  ASSERT_TRUE(says("save its JSON as Bb2222.json"));
  quit(1);
  start_with({"saved"});
  ASSERT_TRUE(eventually([&] { return cached("index").size() == 1; }));
  paste("https://www.shadertoy.com/view/Cc3333\n");
  ASSERT_TRUE(is_titled("Fog horn - fragplay"));
  quit();
  start_with({"https://www.shadertoy.com/view/Bb2222"});
  ASSERT_TRUE(shows(5, 5, kGreen));
  quit();
}

TEST_F(Finding, TheDescriptionIsOneKeyAway) {
  start_with({"saved/a.json"});
  ASSERT_TRUE(shows(300, 200, kRed));
  desktop.key("i");
  ASSERT_TRUE(eventually([&] { return desktop.pixel(300, 200) != kRed; }));
  desktop.key("Escape");
  ASSERT_TRUE(shows(300, 200, kRed));
  quit();
}

}  // namespace
}  // namespace fragplay::test
