#pragma once

#include <span>
#include <string_view>

#include "compiler/language.h"
#include "sources/dialects/shader_text.h"
#include "sources/project_builder.h"

// A dialect is the convention of some other program: how its files are told, their names and entry point, and their
// wiring. Each has a file in this folder, and a line in dialect.cpp.
namespace fragplay::sources {

// A project that so far has one file, and no pass.
struct Reading {
  Project& project;
  GlslLoader& loader;
  std::size_t file;
  const Path& path;  // empty for pasted text
  const FileObserver& on_read;
};

struct Dialect {
  compiler::Language language;
  bool (*recognises)(const ShaderText& text);  // null if it must be asked for
  void (*wire)(const Reading& reading);        // adds the passes and all that they read; throws Error
};

extern const Dialect kBonzomatic, kGhostty, kGlsl, kIsf, kKodeLife, kLauncher, kShadertoy, kTransition, kTwigl;

// In the order in which they are tried. The last takes any text.
[[nodiscard]] std::span<const Dialect* const> all_dialects();
[[nodiscard]] std::vector<std::string_view> dialect_names();
// Null if there is none.
[[nodiscard]] const Dialect* find_dialect(std::string_view name);
[[nodiscard]] const Dialect& dialect_of(std::string_view text);

}  // namespace fragplay::sources
