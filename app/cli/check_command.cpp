#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <nlohmann/json.hpp>

#include "base/system/process.h"
#include "base/thread_pool.h"
#include "commands.h"
#include "cpu/cpu_renderer.h"
#include "source_options.h"
#include "sources/site_export.h"

namespace fragplay::cli {
namespace {

struct CheckOptions {
  std::vector<std::string> sources;
  SourceOptions reading;
  bool json = false;
  bool strict = false;
};

// One demo, or a source that could not be opened.
struct Check {
  std::string source;
  std::shared_ptr<const sources::Playlist> playlist;
  std::size_t index = 0;

  bool done = false;
  std::string title;
  std::vector<std::string> passes, notices;
  std::optional<Error> error;
};

void run_one_check(Check& check, sources::LoadOptions options, bool strict) {
  options.goal = compiler::Goal::check;
  options.notify = [&](const std::string& notice) { check.notices.push_back(notice); };
  try {
    sources::Content content = check.playlist->entries()[check.index].read(options);
    if (strict) {
      const sources::SiteExport site(sources::glsl_of(content), options.search.missing, options.notify);
      if (site.refusal()) throw Error(*site.refusal());
    }
    const Demo demo = sources::make_demo(std::move(content), options);
    check.title = demo.scene.credits.title;
    for_each_part(demo, [&](const Demo& part) {
      for (std::size_t i = 0; i < part.modules.size(); ++i) {
        check.passes.push_back(part.scene.passes[i].name);
        try {
          cpu::check_module(part.modules[i]);
        } catch (const Error& error) {
          throw Error("", fmt::format("{}: {}", check.passes.back(), error.cause()), error.remedy());
        }
      }
    });
  } catch (const Error& error) {
    check.error = error.in_file(check.source);
  }
}

class Checker {
 public:
  explicit Checker(const CheckOptions& options) : options_(options) {}

  int run() {
    constexpr std::size_t kBatch = 256;  // bounds how many parsed files are held at once
    if (options_.json) std::fputs("[", stdout);
    std::vector<Check> batch;
    for (const std::string& source : options_.sources) {
      add_checks(source, batch);
      if (batch.size() >= kBatch || &source == &options_.sources.back()) run_batch(std::exchange(batch, {}));
    }
    if (options_.json) std::fputs("\n]\n", stdout);
    if (std::fflush(stdout) != 0) throw Error("", "the report cannot be written", "free some space");
    if (reported_ > 1) print_message(fmt::format("{} of {} passed", reported_ - failed_, reported_));
    return failed_ == 0 ? 0 : 1;
  }

 private:
  void add_checks(const std::string& source, std::vector<Check>& batch) const {
    try {
      const auto playlist = std::make_shared<const sources::Playlist>(sources::Playlist::open(source));
      for (const std::size_t index : options_.reading.all_chosen(*playlist)) {
        const sources::Playlist::Entry& entry = playlist->entries()[index];
        batch.push_back({.source = entry.path, .playlist = playlist, .index = index, .title = entry.title});
      }
    } catch (const Error& error) {
      batch.push_back({.source = source, .error = error.in_file(source)});
    }
  }

  // Reports in order, as soon as it can.
  void run_batch(std::vector<Check> batch) {
    const bool alone = batch.size() == 1 && options_.sources.size() == 1;
    const int count = static_cast<int>(batch.size());
    std::mutex mutex;
    auto next = batch.begin();
    ThreadPool(std::min(count, system::usable_cores())).for_each(count, [&](int index, int) {
      Check& check = batch[index];
      try {
        if (!check.error) run_one_check(check, options_.reading.load, options_.strict);
      } catch (const std::exception& error) {
        check.error = Error(check.source, error.what(), "");
      }
      const std::scoped_lock lock(mutex);
      check.done = true;
      for (; next != batch.end() && next->done; ++next) report(*next, alone);
    });
  }

  void report(const Check& check, bool with_notices) {
    const bool shares_file = check.playlist && check.playlist->size() > 1 &&
                             check.playlist->entries().front().path == check.playlist->entries().back().path;
    if (options_.json) {
      nlohmann::ordered_json json{{"source", check.source}, {"demo", shares_file ? check.index + 1 : 1},
                                  {"title", check.title},   {"ok", !check.error},
                                  {"passes", check.passes}, {"notices", check.notices}};
      if (const auto& error = check.error) {
        json["error"] = {{"file", error->file()}, {"cause", error->cause()}, {"remedy", error->remedy()}};
      }
      std::fputs(reported_ == 0 ? "\n" : ",\n", stdout);
      std::fputs(json.dump(-1, ' ', true, nlohmann::ordered_json::error_handler_t::replace).c_str(), stdout);
    } else if (!check.error) {
      if (with_notices) std::ranges::for_each(check.notices, print_message);
      const std::string demo = shares_file ? fmt::format(" (demo {})", check.index + 1) : "";
      std::fputs(fmt::format("{}{}: ok\n", printable(check.source), demo).c_str(), stdout);
    }
    std::fflush(stdout);
    if (check.error) print_message(check.error->what());
    ++reported_;
    failed_ += check.error ? 1 : 0;
  }

  const CheckOptions& options_;
  std::size_t reported_ = 0, failed_ = 0;
};

}  // namespace

void add_check_command(Command& program) {
  Command& command = program.subcommand("check", "Compile shaders, validate their SPIR-V and translate it for the CPU");
  auto& options = command.state<CheckOptions>();
  command.required("SOURCE", options.sources, "Shaders, JSON files, folders, bundles or modules");
  options.reading.declare(command, Missing::stand_in);
  command.flag("--strict", options.strict, "Also fail on whatever shadertoy.com would refuse");
  command.flag("--json", options.json, "Report as JSON, on standard output");
  command.on_run([&options] { return Checker(options).run(); });
}

}  // namespace fragplay::cli
