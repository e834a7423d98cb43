// The viewer's commands that make or change a source.
#include "base/system/editor.h"
#include "sources/new_project.h"
#include "viewer/screens.h"

namespace fragplay::viewer {

void Screens::start_project() {
  close_panels();
  folder_dialog_.open("New project", {}, "shader", sources::write_new_project);
}

void Screens::save() try {
  const bool is_a_file = !source_->path.empty(), has_wires = !workbench_.wires().empty();
  if (player_.status().demo && player_.status().demo->show)
    return notices_.add("To save a scene's sliders, open it alone");
  if (is_a_file && !workbench_.has_changes()) return notices_.add("No slider or input has been changed");
  if (!workbench_.save(load_options_)) {
    return ask_to_save_as_project(is_a_file ? "These changes have no place in " + source_->title + "." : "");
  }
  // An input that is saved must not lose to a file from --set.
  const auto names_a_file = [](const sources::Setting& setting) { return sources::is_file(setting.value); };
  if (has_wires) std::erase_if(load_options_.settings, names_a_file);
  reload();
  notices_.add("Saved in " + source_->title);
} catch (const Error& error) {
  player_.notify(error.what());
}

void Screens::ask_to_save_as_project(const std::string& reason) {
  const auto& demo = player_.status().demo;
  close_panels();
  folder_dialog_.open("Save as a project", reason,
                      sources::safe_file_name(demo ? demo->scene.credits.title : source_->title),
                      [this](const Path& folder) { workbench_.save_as_project(folder, load_options_); });
}

void Screens::edit_code() try {
  const std::string file = workbench_.file_to_edit(load_options_);
  if (!file.empty()) return system::open_in_editor(system::follow_links(file));
  if (source_->text.empty()) return notices_.add("This demo holds no code to edit");
  ask_to_save_as_project("Pasted code needs a file before it can be edited.");
} catch (const Error& error) {
  player_.notify(error.what());
}

void Screens::rewire(const sources::Wire& wire) {
  if (!source_) return;
  workbench_.rewire(wire);
  reload();
}

void Screens::reload() {
  std::vector<std::string> wired_files;
  for (const sources::Wire& wire : workbench_.wires()) {
    if (wire.kind == sources::Wire::Kind::file) wired_files.push_back(wire.input);
  }
  load_options_.search.live = live_.allowed();
  loader_.open(*source_, workbench_.tuned(load_options_), std::move(wired_files));
}

}  // namespace fragplay::viewer
