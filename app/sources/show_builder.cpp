#include "sources/show_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "base/system/process.h"
#include "base/thread_pool.h"
#include "sources/part_cache.h"
#include "sources/show_parts.h"

namespace fragplay::sources {
namespace {

using PackedParts = std::vector<std::shared_ptr<const PackedPart>>;

class ShowBuilder {
 public:
  ShowBuilder(const ShowPlan& plan, const LoadOptions& options)
      : plan_(plan),
        options_(options),
        reader_(plan, options),
        cache_(options.cache ? options.cache : std::make_shared<PartCache>()) {}

  Demo build() {
    const PackedParts parts = pack_parts();
    if (!has_cached_part_) reader_.refuse_unplaced_settings();
    std::vector<const Scene*> scenes;
    scenes.reserve(parts.size());
    for (const auto& part : parts) scenes.push_back(&part->scene);
    const auto show = std::make_shared<Show>(reader_.clips(scenes), plan_.shuffle, parts.size());
    show->load_part = [parts](std::size_t part) { return parts[part]->unpack(); };

    const bool needs_music =
        options_.sound != compiler::Sound::skip || std::ranges::any_of(show->clips, &Clip::listens);
    Demo demo;
    demo.scene = plan_.scene;
    if (reader_.has_music_shader()) demo = load_music(needs_music);
    demo.scene.credits = plan_.scene.credits;
    demo.scene.window = plan_.scene.window;
    demo.scene.window.length = show->length();
    demo.show = show;
    return demo;
  }

 private:
  PackedParts pack_parts() {
    const int count = static_cast<int>(plan_.parts.size());
    PackedParts parts(plan_.parts.size());
    std::vector<std::exception_ptr> failures(plan_.parts.size());
    std::atomic<int> failed_at = count;  // Only the first failure is reported, so later parts need not be tried.
    ThreadPool(std::clamp(count, 1, system::usable_cores())).for_each(count, [&](int index, int) {
      if (index > failed_at) return;
      try {
        parts[index] = pack_part(index);
      } catch (...) {
        failures[index] = std::current_exception();
        failed_at = index;
      }
    });
    for (const std::exception_ptr& failure : failures) {
      if (failure) std::rethrow_exception(failure);
    }
    return parts;
  }

  std::shared_ptr<const PackedPart> pack_part(std::size_t index) try {
    const ShowPlan::Part& part = plan_.parts[index];
    const std::string key =
        part.key.empty() ? "" : fmt::format("{} {} {}", part.is_transition, reader_.has_music(), part.key);
    if (auto known = cache_->find(key)) {
      has_cached_part_ = true;
      return known;
    }
    decltype(PackedPart::inputs) inputs;
    LoadOptions options = reader_.options();
    options.on_read = [&](const std::string& path) {
      reader_.options().on_read(path);
      inputs.try_emplace(path, system::status_of(path));
    };
    Demo demo = make_demo(reader_.read(index, options), options);
    return cache_->add(key, std::move(demo), std::move(inputs));
  } catch (const Error& error) {
    throw reader_.blame(error, index);
  }

  // It is read in any case, so that its files count as inputs.
  [[nodiscard]] Demo load_music(bool is_needed) const try {
    LoadOptions options = reader_.options();
    options.sound = compiler::Sound::required;
    Content content = reader_.read_music(options);
    return is_needed ? make_demo(std::move(content), options) : Demo();
  } catch (const Error& error) {
    throw reader_.blame_music(error);
  }

  const ShowPlan& plan_;
  const LoadOptions& options_;
  ShowParts reader_;
  std::shared_ptr<PartCache> cache_;
  std::atomic<bool> has_cached_part_ = false;  // which may be the one that took a setting
};

}  // namespace

Demo build_show(const ShowPlan& plan, const LoadOptions& options) { return ShowBuilder(plan, options).build(); }

}  // namespace fragplay::sources
