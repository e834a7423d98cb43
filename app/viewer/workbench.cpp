#include "viewer/workbench.h"

#include <fmt/format.h>

#include <ranges>

#include "sources/boundary.h"
#include "sources/new_files.h"
#include "sources/readers.h"

namespace fragplay::viewer {
namespace {

using sources::Wire;

constexpr std::size_t kMostUnsavedDemos = 1000;

}  // namespace

Workbench::Workbench(window::Player& player, bool remembers)
    : player_(player), remembers_(remembers), unsaved_("unsaved", kMostUnsavedDemos, system::UserFolder::state) {}

std::string Workbench::key() const {
  if (source_->path.empty()) return source_->text.empty() ? source_->title : source_->text;
  return fmt::format("{} {}", source_->demo.value_or(0), whole_path(source_->path).string());
}

bool Workbench::open(const Source& source) {
  source_ = source;
  const nlohmann::json record = remembers_ ? unsaved_.read(key()) : nullptr;
  try {
    if (record.is_null()) return false;
    returning_ = record.at("values").get<decltype(returning_)::value_type>();
    for (const nlohmann::json& row : record.at("wires")) {
      const Wire wire{row.at(0), row.at(1), row.at(2), row.at(3)};
      const bool is_gone = wire.kind == Wire::Kind::file && !sources::is_file(wire.input);
      if (!is_gone && wire.channel >= 0 && wire.channel < kMaxChannels) wires_.push_back(wire);
    }
  } catch (const nlohmann::json::exception&) {
    forget_changes();
  }
  return !wires_.empty();
}

bool Workbench::try_other_wires(const Error& error) {
  const bool is_same_error = last_error_ == error.what();
  last_error_ = error.what();
  if (!suspects_.empty()) {
    if (is_same_error) wires_ = suspects_;
    suspects_.clear();
    return is_same_error;
  }
  if (is_same_error || wires_.empty()) return false;
  suspects_ = std::exchange(wires_, {});
  return true;
}

bool Workbench::update() {
  if (can_tune()) suspects_.clear();
  if (!returning_ || !can_tune()) return false;
  const auto values = *std::exchange(returning_, std::nullopt);
  const std::vector<Parameter>& parameters = demo_->scene.parameters;
  for (int index = 0; index < std::ssize(parameters); ++index) {
    // A value that has been changed in the source since then wins.
    const auto kept = values.find(parameters[index].name);
    if (kept != values.end() && kept->second.first == parameters[index].value)
      player_.set_parameter(index, kept->second.second);
  }
  return has_changes();
}

void Workbench::close() {
  // Of a demo that has not come to play, the record stays as it was.
  if (remembers_ && source_ && player_.status().lead && demo_ && !returning_) {
    const sources::Tuning changes = tuning();
    nlohmann::json record{{"values", nlohmann::json::object()}, {"wires", nlohmann::json::array()}};
    for (const Parameter& parameter : player_.status().lead->scene.parameters) {
      const auto value = changes.values.find(parameter.name);
      if (value != changes.values.end()) record["values"][parameter.name] = {parameter.value, value->second};
    }
    for (const auto& [pass, channel, kind, input] : wires_) record["wires"].push_back({pass, channel, kind, input});
    changes.empty() ? unsaved_.remove(key()) : unsaved_.write(key(), record);
  }
  forget_changes();
  source_.reset();
  demo_.reset();
}

void Workbench::forget_changes() {
  wires_.clear();
  suspects_.clear();
  last_error_.clear();
  saved_.clear();
  returning_.reset();
}

bool Workbench::can_tune() const { return demo_ && !demo_->show && player_.status().lead == demo_; }

sources::Tuning Workbench::tuning() const {
  sources::Tuning changes{.wires = wires_};
  const window::Status& status = player_.status();
  if (!demo_ || demo_->show || !status.lead) return changes;
  for (const auto& [parameter, value] : std::views::zip(status.lead->scene.parameters, status.parameters)) {
    const auto saved = saved_.find(parameter.name);
    const bool is_kept = value == parameter.value || (saved != saved_.end() && saved->second == value);
    if (!is_kept && !parameter.is_animated() && parameter.kind != Parameter::Kind::event)
      changes.values[parameter.name] = value;
  }
  return changes;
}

sources::LoadOptions Workbench::tuned(sources::LoadOptions options) const {
  if (wires_.empty()) return options;
  options.adjust = [wires = wires_](sources::Content& content) {
    apply_tuning(scene_of(content), sources::Tuning{.wires = wires});
  };
  return options;
}

void Workbench::rewire(const Wire& wire) {
  std::erase_if(wires_, [&](const Wire& old) { return old.pass == wire.pass && old.channel == wire.channel; });
  if (!wire.input.empty()) wires_.push_back(wire);
}

bool Workbench::save(const sources::LoadOptions& options) {
  const sources::Tuning changes = tuning();
  if (source_->path.empty() || !save_tuning(source_->path, options, changes)) return false;
  wires_.clear();
  saved_ = changes.values;
  return true;
}

sources::Content Workbench::read(const sources::LoadOptions& options) const {
  const auto playlist = open_playlist(*source_);
  const std::size_t index = playlist == source_->playlist ? source_->index : source_->demo.value_or(0);
  return playlist->entries()[std::min(index, playlist->size() - 1)].read(options);
}

void Workbench::save_as_project(const Path& folder, sources::LoadOptions options) {
  const sources::Tuning changes = tuning();
  std::optional<sources::Boundary> boundary;
  if (!source_->path.empty()) boundary.emplace(source_->path, options);
  if (boundary) options.on_read = [&](const std::string& file) { boundary->check(file); };
  options.adjust = [&](sources::Content& content) { apply_tuning(scene_of(content), changes); };
  sources::Content content = read(options);
  if (std::holds_alternative<sources::ShowPlan>(content))
    throw Error(source_->title, "is a show", "`fragplay import` writes one");
  std::string& title = scene_of(content).credits.title;
  if (!source_->text.empty() && title == source_->title) title.clear();  // The folder's name says more.
  sources::NewFiles files;
  files.write(folder, project_folder_files(content));
  files.keep();
  wires_.clear();
  saved_ = changes.values;
}

std::string Workbench::file_to_edit(const sources::LoadOptions& options) const {
  std::string file = source_->path;
  if (sources::is_folder(file)) file = Path(file) / sources::kProjectFile;
  try {
    const sources::Content content = read(options);
    if (std::holds_alternative<Demo>(content) && sources::extension_of(file) != ".toml") return {};
    const auto* const project = std::get_if<Project>(&content);
    for (std::size_t pass = 0; project && pass < project->pass_files.size(); ++pass) {
      const std::string& code = project->files[project->pass_files[pass]].name;
      if (project->scene.passes[pass].kind == PassKind::image && !source_->path.empty() && sources::is_file(code))
        return code;
    }
  } catch (const Error&) {
    return file;  // which is then the one to mend
  }
  return file;
}

}  // namespace fragplay::viewer
