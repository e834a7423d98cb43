#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/child_process.h"
#include "base/files.h"
#include "base/path.h"
#include "commands.h"
#include "media/resolve.h"
#include "media/stock.h"
#include "media/texture.h"
#include "media_words.h"

namespace fragplay::cli {
namespace {

constexpr std::size_t kLargestDownload = 256 << 20;

struct FetchOptions {
  std::string address = "https://www.shadertoy.com/media/a";
  std::vector<const media::Stock*> chosen;
};

Path stock_cache() {
  const std::string folder = media::cache_folder();
  if (folder.empty()) throw Error("", "there is no folder for the media cache", "set HOME or XDG_CACHE_HOME");
  return folder;
}

bool is_cached(const media::Stock& stock) {
  return std::ranges::all_of(media::media_of(stock).paths, [](const std::string& name) {
    return plain_file_status(stock_cache() / name).has_value();
  });
}

int list_stock_media() {
  std::size_t cached = 0;
  for (const media::Stock& stock : media::stock_media()) {
    cached += is_cached(stock);
    fmt::print("{:<29} {:<8} {:<8} {}\n", stock.name, name_of(stock.kind), is_cached(stock) ? "cached" : "missing",
               stock.file);
  }
  fmt::print("{} of {} are in {}\n", cached, media::stock_media().size(), printable(stock_cache().string()));
  return 0;
}

// The site cannot be reached or turns us away, so there is no point in trying the other files.
class Unreachable : public Error {
 public:
  using Error::Error;
};

// Through the curl program: as a library, it and its TLS would slow every start of fragplay.
Bytes download(const std::string& address) {
  ChildProcess curl({"curl", "--disable", "--silent", "--show-error", "--fail", "--globoff", "--location", "--proto",
                     "=http,https", "--proto-redir", "=https", "--connect-timeout", "20", "--speed-limit", "1",
                     "--speed-time", "30", "--url", address});
  Bytes file;
  if (!curl.read_rest(file, kLargestDownload)) throw Error(address, "is far larger than any stock file", "");
  const auto [status, messages] = curl.wait();
  constexpr int kCutShort = 18, kHttpError = 22;
  if (status == kHttpError && messages.contains("error: 403")) {
    throw Unreachable(address, "the site turns programs away (403), as shadertoy.com does behind its browser check",
                      fmt::format("save the files that `fragplay media list` names with a browser into {}, or give "
                                  "--from a mirror",
                                  stock_cache().string()));
  }
  if (status == kCutShort || status == kHttpError) throw Error(address, messages, "");
  if (status != 0) throw Unreachable(address, messages, "check the connection, and try again");
  return file;
}

// A site that turns a program away may still answer with a page, which must not be cached as the file.
void check_download(const Media& downloaded) {
  if (!media::is_audio(downloaded.kind) && !media::is_video(downloaded.kind)) {
    (void)media::decode_texture(downloaded, false, media::kAllDecoders);
    return;
  }
  const std::string_view start = text_of(downloaded.files.front());
  const auto begins_file = [&](std::string_view magic) { return start.starts_with(magic); };
  if (std::ranges::none_of(std::array{"ID3", "\xff", "OggS", "\x1a\x45\xdf\xa3"}, begins_file)) {
    throw Error(downloaded.paths.front(), "is neither audio nor video", "");
  }
}

void fetch_stock(const media::Stock& stock, const std::string& address) {
  Media downloaded = media::media_of(stock);
  downloaded.state = MediaState::file;
  const std::string folder = address.ends_with('/') ? address : address + "/";
  for (const std::string& name : downloaded.paths) downloaded.files.push_back(download(folder + name));
  check_download(downloaded);
  for (std::size_t i = 0; i < downloaded.files.size(); ++i) {
    write_file(stock_cache() / downloaded.paths[i], downloaded.files[i]);
  }
}

int fetch_stock_media(const FetchOptions& options) {
  if (!is_installed("curl")) throw Error("", "fetching needs curl, which is not installed", "install curl");
  std::error_code problem;
  std::filesystem::create_directories(stock_cache().for_library(), problem);
  if (problem) {
    throw Error(stock_cache(), "cannot be made: " + problem.message(),
                "set XDG_CACHE_HOME to a folder that you may write to");
  }

  int fetched = 0, failed = 0;
  for (const media::Stock& stock : media::stock_media()) {
    if (is_cached(stock) || (!options.chosen.empty() && !std::ranges::contains(options.chosen, &stock))) continue;
    try {
      fetch_stock(stock, options.address);
      print_message(fmt::format("fetched {}", stock.name));
      ++fetched;
    } catch (const Unreachable&) {
      throw;
    } catch (const Error& error) {
      print_message(fmt::format("could not fetch {}: {}", stock.name, error.cause()));
      ++failed;
    }
  }
  if (failed > 0) {
    throw Error(
        "", fmt::format("fetched {}, and failed to fetch {}", fetched, failed),
        fmt::format("try again, or save them from {} with a browser into {}", options.address, stock_cache().string()));
  }
  print_message(fmt::format("fetched {} into {}", fetched, stock_cache().string()));
  return 0;
}

const media::Stock* stock_named(const std::string& name) {
  for (const media::Stock& stock : media::stock_media()) {
    if (name == stock.name || name == stock.file) return &stock;
  }
  throw UsageError("'" + name + "' is not among the names that `fragplay media list` shows");
}

}  // namespace

void add_media_command(Command& program) {
  Command& command = program.subcommand("media", "List or download Shadertoy's stock media");
  command.subcommand("list", "Show which stock files are in the cache").on_run(list_stock_media);

  Command& fetch = command.subcommand("fetch", "Download the stock files that the cache lacks");
  auto& options = fetch.state<FetchOptions>();
  fetch.text("--from", options.address, "URL", "The address of a folder that has them; the default is shadertoy.com's");
  fetch.custom(
      "--only", "NAME", [&options](const std::string& name) { options.chosen.push_back(stock_named(name)); },
      "Fetch just this; may be repeated");
  fetch.on_run([&options] { return fetch_stock_media(options); });
  command.on_run([]() -> int { throw UsageError("media needs list or fetch"); });
}

}  // namespace fragplay::cli
