#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include <map>
#include <thread>

#include "media/stock.h"
#include "samples.h"

namespace fragplay::media {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

// Serves files by name on a free loopback port, and `refusal` for the rest.
class LoopbackSite {
 public:
  explicit LoopbackSite(std::map<std::string, std::string> files, std::string refusal = "404 Not Found")
      : files_(std::move(files)), refusal_(std::move(refusal)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(listener_, generic, length) != 0 || listen(listener_, 8) != 0 ||
        getsockname(listener_, generic, &length) != 0) {
      throw std::runtime_error("cannot listen on loopback");
    }
    url_ = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port));
    thread_ = std::thread([this] {
      for (int client = 0; (client = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0; close(client)) {
        answer(client);
      }
    });
  }
  ~LoopbackSite() {
    shutdown(listener_, SHUT_RDWR);
    thread_.join();
    close(listener_);
  }

  [[nodiscard]] const std::string& url() const { return url_; }
  [[nodiscard]] int requests() const { return requests_; }

 private:
  void answer(int client) {
    std::string request;
    for (char letter = 0; !request.ends_with("\r\n\r\n") && read(client, &letter, 1) == 1;) request += letter;
    ++requests_;
    const auto file = files_.find(request.substr(5, request.find(' ', 5) - 5));
    const std::string reply =
        file == files_.end() ? "HTTP/1.0 " + refusal_ + "\r\n\r\n" : "HTTP/1.0 200 OK\r\n\r\n" + file->second;
    send(client, reply.data(), reply.size(), MSG_NOSIGNAL);
  }

  std::map<std::string, std::string> files_;
  std::string refusal_;
  int listener_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  std::string url_;
  std::atomic<int> requests_{0};
  std::thread thread_;
};

class Fetch : public testing::Test {
 protected:
  test::Outcome fetch(const LoopbackSite& site, const std::vector<const Stock*>& chosen) {
    test::Words words{"media", "fetch", "--from", site.url()};
    for (const Stock* stock : chosen) words.insert(words.end(), {"--only", stock->name});
    return test::run_fragplay(words, environment_);
  }
  std::string listing() { return test::run_fragplay({"media", "list"}, environment_).out; }

  test::Scratch cache_;
  test::Words environment_{"XDG_CACHE_HOME=" + cache_.path(), "no_proxy=*"};
  const Stock* bayer_ = find_stock_id("28");
  const Stock* forest_ = find_stock_id("26");
  const Stock* music_ = find_stock_id("18");
  std::string png_{text_of(test::png_of({1, 1}, 1, {7}))};
};

TEST_F(Fetch, FillsTheCacheOnce) {
  std::map<std::string, std::string> files{{bayer_->file, png_}, {music_->file, "ID3 and so on"}};
  for (const std::string& face : cube_face_paths(forest_->file)) files[face] = png_;
  const LoopbackSite site(files);
  EXPECT_THAT(listing(), ContainsRegex("Bayer +image +missing"));
  for (int round = 0; round < 2; ++round) {
    ASSERT_EQ(fetch(site, {bayer_, forest_, music_}).status, 0);
    EXPECT_EQ(site.requests(), 8);
  }
  for (const auto& [name, content] : files) EXPECT_EQ(cache_.read("fragplay/media/" + name), content);
  EXPECT_THAT(listing(), ContainsRegex("Forest +cubemap +cached"));
}

TEST_F(Fetch, CachesNeitherAWebPageNorPartOfACubemap) {
  const std::string page = "<html>Are you a robot?</html>";
  const LoopbackSite site({{bayer_->file, page}, {music_->file, page}, {forest_->file, png_}});
  const test::Outcome outcome = fetch(site, {bayer_, forest_, music_});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, ContainsRegex("Forest: .*404"));
  EXPECT_THAT(outcome.err, HasSubstr("failed to fetch 3"));
  EXPECT_TRUE(std::filesystem::is_empty(cache_.path("fragplay/media")));
}

TEST_F(Fetch, AsksOnlyOnceOfASiteThatTurnsItAway) {
  const LoopbackSite site({}, "403 Forbidden");
  const test::Outcome outcome = fetch(site, {});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("turns programs away"), HasSubstr(cache_.path())));
  EXPECT_EQ(site.requests(), 1);
}

TEST_F(Fetch, TakesOnlyStockNames) {
  const LoopbackSite site({});
  EXPECT_EQ(test::run_fragplay({"media", "fetch", "--from", site.url(), "--only", "../x"}, environment_).status, 2);
  EXPECT_EQ(site.requests(), 0);
}

}  // namespace
}  // namespace fragplay::media
