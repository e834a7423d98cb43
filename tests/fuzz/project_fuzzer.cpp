// The readers of files that name other files: fragplay.toml, GLSL with its includes and channels, and the launcher's
// folder; and --set. An input is the files of kFiles with form feeds between. What is imported must open again.

#include <algorithm>
#include <array>

#include "compiler/preprocessor.h"
#include "sources/new_files.h"
#include "sources/readers.h"
#include "sources/settings.h"
#include "sources/take_file.h"
#include "support/scratch.h"

namespace fragplay {
namespace {

constexpr std::array kFiles{
    "fragplay.toml",        "a.glsl", "b.glsl", "shaders/shadertoy/main_image.glsl", "shaders/shadertoy/buf1.glsl",
    "shaders/src/main.frag"};

void preprocess_passes(const Project& project) {
  for (std::size_t pass = 0; pass < project.pass_files.size(); ++pass) {
    compiler::PassCode code;
    try {
      compiler::preprocess(project, project.pass_files[pass], project.scene.passes[pass].kind, code);
    } catch (const compiler::SourceFault& fault) {
      (void)code.lines.explain(fault, project.files[project.pass_files[pass]]);
    }
  }
}

void read_and_import(const test::Scratch& folder, const std::function<sources::Content()>& read,
                     const std::string& setting) {
  sources::FolderFiles files;
  try {
    sources::Content content = read();
    if (const auto* project = std::get_if<Project>(&content)) preprocess_passes(*project);
    Scene& scene = sources::scene_of(content);
    if (!scene.parameters.empty()) sources::apply_settings(content, {{scene.parameters[0].name, setting}}, {});
    const auto* show = std::get_if<sources::ShowPlan>(&content);
    files =
        show ? sources::show_folder_files(*show, {}, [](sources::Content&) {}) : sources::project_folder_files(content);
  } catch (const Error&) {
    return;
  }
  sources::NewFiles copy;
  copy.write(folder.path("copy"), files);
  (void)sources::read_project_folder(folder.path("copy/fragplay.toml"), {});
}

void read_in_every_way(std::string_view input) {
  static const test::Scratch kFolder;
  for (const char* name : kFiles) {
    const std::size_t end = std::min(input.find('\f'), input.size());
    kFolder.write(name, input.substr(0, end));
    input.remove_prefix(std::min(end + 1, input.size()));
  }
  const std::string setting(input);
  const std::string glsl = kFolder.path("a.glsl");
  read_and_import(kFolder, [&] { return sources::read_project_folder(kFolder.path(kFiles[0]), {}); }, setting);
  read_and_import(
      kFolder, [&] { return sources::read_glsl(sources::as_utf8(kFolder.read("a.glsl")), "a.glsl", glsl, {}); },
      setting);
  read_and_import(kFolder, [&] { return sources::read_launcher_folder(kFolder.path(), {}); }, setting);
  try {
    (void)sources::take_as_text(sources::read_take(kFolder.write("x.take", setting)));
  } catch (const Error&) {
    return;
  }
}

}  // namespace
}  // namespace fragplay

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input = fragplay::text_of({data, size});
  // Paths stay within the folder.
  if (input.find_first_of("/\\") != std::string_view::npos || input.contains("..")) return -1;
  fragplay::read_in_every_way(input);
  return 0;
}
