#pragma once

#include "sources/dialects/dialect.h"

// An ISF file's vertex code runs in each fragment, ahead of main(), with the varyings as globals. That is exact where
// they are linear in the position.
namespace fragplay::sources {

// The file that has both; or the ISF file itself, if no .vs file lies beside it. Throws Error.
[[nodiscard]] std::size_t with_vertex_code(const Reading& reading);

[[nodiscard]] bool has_vertex_code(const compiler::Tokens& tokens);

}  // namespace fragplay::sources
