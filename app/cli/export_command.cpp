#include <fmt/format.h>

#include "base/input_files.h"
#include "commands.h"
#include "source_options.h"
#include "sources/boundary.h"
#include "sources/site_export.h"
#include "sources/text_files.h"
#include "unused_options.h"

namespace fragplay::cli {
namespace {

struct ExportOptions {
  std::string source, output;
  SourceOptions reading;
};

int run_export(const ExportOptions& options) {
  const std::string extension = sources::extension_of(options.output);
  if (extension != ".json" && extension != ".glsl") {
    throw UsageError(fmt::format("-o takes a .json or a .glsl file, not '{}'", options.output));
  }
  // Media are only named, so none need be at hand. The code is passed on, so it keeps to the boundary.
  sources::LoadOptions load = options.reading.load;
  load.search.missing = Missing::blank;
  load.search.will_decode = false;
  load.notify = nullptr;
  InputFiles inputs;
  std::multiset<std::string> read;  // A file may be both code and a medium.
  load.on_read = [&](const std::string& file) {
    inputs.add(file);
    read.insert(file);
  };
  load.on_media = [&](const std::string& file) { read.extract(file); };

  try {
    const auto playlist = sources::Playlist::open(options.source, load.on_read);
    const sources::Content content = playlist.entries()[options.reading.chosen_alone(playlist)].read(load);
    inputs.refuse_as_output(options.output);
    const sources::Boundary boundary(options.source, load);
    for (const std::string& file : read) boundary.check(file);
    UnusedOptions unused(load, false);
    unused.note(sources::scene_of(content), {});
    unused.refuse();

    const Notify notify = print_message;
    const sources::SiteExport site(sources::glsl_of(content), options.reading.load.search.missing, notify);
    write_file(options.output, bytes_of(extension == ".json" ? site.as_json() : site.as_text()));
    if (!site.refusal()) return 0;
    print_message(site.refusal()->what());
    print_message(fmt::format("wrote {} all the same, to be mended there or in the source", options.output));
    return 1;
  } catch (const Error& error) {
    throw error.in_file(options.source);
  }
}

}  // namespace

void add_export_command(Command& program) {
  Command& command = program.subcommand("export", "Write a shader for shadertoy.com");
  auto& options = command.state<ExportOptions>();
  command.required("SOURCE", options.source, "A shader in any dialect, a JSON file or a project folder");
  command.required("-o,--output", options.output, "x.json: the site's own format; x.glsl: one pass, to paste");
  options.reading.declare(command, Missing::error);
  command.on_run([&options] { return run_export(options); });
}

}  // namespace fragplay::cli
