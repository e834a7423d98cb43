#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sources/playlist.h"
#include "sources/text_files.h"

// One reader for each kind of source. They leave media unresolved, and throw Error.
namespace fragplay::sources {

struct JsonShader {
  Listing listing;
  std::function<Project()> read;
};

// Call before parsing any JSON: it checks the limits, and mends broken surrogate pairs. Its Error names no file.
void prepare_json(std::string& text);

// The shaders of a Shadertoy file of any shape. There is at least one.
[[nodiscard]] std::vector<JsonShader> read_shadertoy_json(std::string text, const std::string& name);

// In any dialect, which its content tells unless one is given. `path` is empty for pasted text.
[[nodiscard]] Project read_glsl(std::string text, const std::string& name, const Path& path,
                                const FileObserver& on_read, const Dialect* dialect = nullptr);

// The folder that has shaders/ and textures/, if `folder` is a vulkan-shadertoy-launcher project or its checkout.
[[nodiscard]] std::optional<Path> find_launcher_root(const Path& folder);
[[nodiscard]] Project read_launcher_folder(const Path& root, const FileObserver& on_read);

inline constexpr const char* kProjectFile = "fragplay.toml";
inline constexpr int kProjectFormat = 1;

void check_toml_limits(std::string_view text, const std::string& file);
[[nodiscard]] Content read_project_folder(const Path& file, const LoadOptions& options);

// A .spv or .yariv file, not yet validated.
[[nodiscard]] Spirv decode_module(ByteView bytes, const Path& path);

}  // namespace fragplay::sources
