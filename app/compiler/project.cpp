#include "compiler/project.h"

namespace fragplay {

const compiler::Language& Project::language_of(std::size_t file) const {
  static const compiler::Language kPlain;
  if (files.at(file).language) return *files[file].language;
  return language ? *language : kPlain;
}

}  // namespace fragplay
