#include <fmt/format.h>

#include "commands.h"
#include "source_options.h"
#include "sources/new_files.h"

namespace fragplay::cli {
namespace {

struct ImportOptions {
  std::string source, folder;
  SourceOptions reading;
};

int run_import(const ImportOptions& options) {
  if (options.folder.empty()) throw UsageError("DIR must name a folder");
  const auto playlist = sources::Playlist::open(options.source);
  const std::vector<std::size_t> demos = options.reading.all_chosen(playlist);
  sources::NewFiles written;
  std::size_t count = 0;
  for (const std::size_t index : demos) {
    const sources::Playlist::Entry& entry = playlist.entries()[index];
    sources::Path folder = options.folder;
    if (demos.size() > 1) {  // The numbers keep the order when the whole folder is opened.
      folder /= fmt::format("{:0{}}-{}", index + 1, fmt::formatted_size("{}", demos.size()),
                            sources::safe_file_name(entry.title));
    }
    try {
      const sources::FolderFiles files = sources::project_folder_files(entry.read(options.reading.load));
      written.write(folder, files);
      count += files.size();
    } catch (const Error& error) {
      throw error.in_file(entry.path);
    }
  }
  written.keep();
  print_message(fmt::format("wrote {} files to {}", count, options.folder));
  return 0;
}

}  // namespace

void add_import_command(Command& program) {
  Command command = program.subcommand("import", "Write an editable project folder");
  auto& options = command.state<ImportOptions>();
  command.required("SOURCE", options.source, "A shader, JSON file, folder, bundle or module");
  command.required("DIR", options.folder, "The folder to write; several demos get a subfolder each");
  options.reading.declare(command, media::Missing::error);
  command.on_run([&options] { return run_import(options); });
}

}  // namespace fragplay::cli
