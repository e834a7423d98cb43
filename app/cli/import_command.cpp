#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "commands.h"
#include "source_options.h"
#include "sources/boundary.h"
#include "sources/new_files.h"
#include "sources/unfed_samplers.h"
#include "unused_options.h"

namespace fragplay::cli {
namespace {

struct ImportOptions {
  std::string source, folder;
  SourceOptions reading;
};

// Settles what only compiling can tell. Code that does not compile is imported all the same, to be mended.
void check_channels(Project& project, const sources::LoadOptions& options, UnusedOptions& unused) {
  std::optional<Demo> demo;
  try {
    if (project.unfed != Unfed::black || unused.any()) demo = sources::compile_project(project, options);
  } catch (const sources::UnfedError&) {
    throw;
  } catch (const Error&) {
    demo.reset();
  }
  unused.note(project.scene, demo ? demo->modules : std::vector<Spirv>());
  if (project.unfed != Unfed::missing) return;
  const bool has_stand_ins =
      demo && std::ranges::contains(demo->scene.media | std::views::drop(project.scene.media.size()),
                                    MediaState::stand_in, &Media::state);
  project.unfed = has_stand_ins ? Unfed::stand_in : Unfed::black;
}

int run_import(const ImportOptions& options) {
  if (options.folder.empty()) throw UsageError("DIR must name a folder");
  sources::LoadOptions load = options.reading.load;
  load.search.will_decode = false;
  const sources::Boundary boundary(options.source, load);
  load.on_read = [&](const std::string& file) { boundary.check(file); };
  UnusedOptions unused(load, true);
  const auto playlist = sources::Playlist::open(options.source);
  const std::vector<std::size_t> demos = options.reading.all_chosen(playlist);
  sources::NewFiles written;
  std::size_t count = 0;
  for (const std::size_t index : demos) {
    const sources::Playlist::Entry& entry = playlist.entries()[index];
    Path folder = options.folder;
    if (demos.size() > 1) {  // The numbers keep the order when the whole folder is opened.
      folder = folder / fmt::format("{:0{}}-{}", index + 1, fmt::formatted_size("{}", demos.size()),
                                    sources::safe_file_name(entry.title));
    }
    try {
      sources::Content content = entry.read(load);
      const auto check = [&](sources::Content& part) {
        if (auto* project = std::get_if<Project>(&part)) check_channels(*project, load, unused);
        if (const auto* demo = std::get_if<Demo>(&part)) unused.note(demo->scene, demo->modules);
        if (const auto* show = std::get_if<sources::ShowPlan>(&part)) unused.note(show->scene, {});
      };
      check(content);
      const auto* show = std::get_if<sources::ShowPlan>(&content);
      const sources::FolderFiles files =
          show ? sources::show_folder_files(*show, load, check) : sources::project_folder_files(content);
      written.write(folder, files);
      count += files.size();
    } catch (const Error& error) {
      throw error.in_file(entry.path);
    }
  }
  unused.refuse();
  written.keep();
  print_message(fmt::format("wrote {} files to {}", count, options.folder));
  return 0;
}

}  // namespace

void add_import_command(Command& program) {
  Command& command = program.subcommand("import", "Write an editable project folder");
  auto& options = command.state<ImportOptions>();
  command.required("SOURCE", options.source, "A shader, JSON file, folder, bundle or module");
  command.required("DIR", options.folder, "The folder to write; several demos get a subfolder each");
  options.reading.declare(command, Missing::error);
  command.on_run([&options] { return run_import(options); });
}

}  // namespace fragplay::cli
