#include "vulkan/band_planner.h"

#include <gmock/gmock.h>

#include <deque>
#include <functional>

namespace fragplay::vulkan {
namespace {

constexpr Size kFullHd{1920, 1080};

// A GPU whose bands take what `cost` says, and which answers three bands late, as the real queue does.
class ModelGpu {
 public:
  std::function<double(const Band&)> cost;
  double longest = 0;
  double total = 0;

  // Returns how many bands it took.
  int draw(Size area) {
    int count = 0;
    for (Band band; !band.ends_draw; ++count) {
      band = planner_.next(area, band);
      longest = std::max(longest, cost(band));
      total += cost(band);
      queue_.emplace_back(band, cost(band));
      if (queue_.size() <= 3) continue;
      planner_.record(queue_.front().first, queue_.front().second);
      queue_.pop_front();
    }
    return count;
  }

 private:
  BandPlanner planner_;
  std::deque<std::pair<Band, double>> queue_;
};

double texels_of(const Band& band) { return static_cast<double>(band.size.area()); }

TEST(BandPlanner, CoversEachTexelOnceWhateverTheTimes) {
  for (const Size area : {Size{1, 1}, {7, 300}, {333, 5}, {501, 203}}) {
    BandPlanner planner;
    std::vector<int> covered(area.area());
    int count = 0;
    for (Band band; !band.ends_draw;) {
      band = planner.next(area, band);
      EXPECT_EQ(band.x % 8 + band.y % 8, 0);
      ASSERT_TRUE(band.x + band.size.width <= area.width && band.y + band.size.height <= area.height);
      for (int y = band.y; y < band.y + band.size.height; ++y) {
        for (int x = band.x; x < band.x + band.size.width; ++x) ++covered[y * area.width + x];
      }
      planner.record(band, ++count % 9 == 0 ? 0.3 : 1e-4);
    }
    EXPECT_THAT(covered, testing::Each(1));
  }
}

TEST(BandPlanner, AQuickShaderIsSoonDrawnWhole) {
  ModelGpu gpu;
  gpu.cost = [](const Band& band) { return 2e-5 + 2e-9 * texels_of(band); };
  EXPECT_LT(gpu.draw(kFullHd), 160);
  for (int frame = 1; frame < 8; ++frame) gpu.draw(kFullHd);
  EXPECT_EQ(gpu.draw(kFullHd), 1);
}

TEST(BandPlanner, NoBandIsLongWhereverTheCostLies) {
  // The whole picture takes 20 s, in its rows from `first` to before `last`.
  for (const auto& [first, last] : {std::pair{0, 1080}, {0, 540}, {540, 1080}}) {
    ModelGpu gpu;
    gpu.cost = [from = first, to = last](const Band& band) {
      const int rows = std::max(std::min(band.y + band.size.height, to) - std::max(band.y, from), 0);
      return 2e-5 + 20.0 * rows / (to - from) * band.size.width / kFullHd.width;
    };
    gpu.draw(kFullHd);
    EXPECT_LT(std::exchange(gpu.longest, 0), 0.7) << first;
    for (int frame = 1; frame < 5; ++frame) gpu.draw(kFullHd);
    EXPECT_LT(gpu.longest, 0.15) << first;
  }
}

TEST(BandPlanner, BandsAreNotCutFinerThanFillsTheGpu) {
  // Each pixel runs for 0.15 s, and 30,000 run at once.
  ModelGpu gpu;
  gpu.cost = [](const Band& band) { return 0.15 * std::max(texels_of(band) / 30'000, 1.0); };
  gpu.draw(kFullHd);
  gpu.total = 0;
  gpu.draw(kFullHd);
  EXPECT_LT(gpu.longest, 0.5);
  EXPECT_LT(gpu.total, 1.2 * gpu.cost({.size = kFullHd}));
}

}  // namespace
}  // namespace fragplay::vulkan
