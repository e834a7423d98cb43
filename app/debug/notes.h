#pragma once

#include <string>
#include <vector>

#include "spirv/index.h"

namespace fragplay::debug {

// A place in a module at which a pixel reports to the debugger.
struct Note {
  enum class Kind : std::uint8_t {
    shown,  // a value for the user: that of a variable, a parameter, a condition or a `return`
    step,   // an instruction has run. It brings a result in floats, or the indices of an access chain.
    call,   // a function is about to be called
  };

  Kind kind = Kind::step;
  std::uint32_t line = 0;  // as the module's OpLine has it
  std::size_t place = 0;   // of the instruction, in Index::code() of the module without notes
  std::size_t scalars = 0;
  // Of what is shown. Its scalars are the indices that go between the pieces of the name, and then the value.
  std::vector<std::string> name;
  spirv::Id type = 0;
};

struct NotedModule {
  Spirv module;
  std::vector<Note> notes;  // by their numbers
};

// For the modules of compiler::compile_with_lines(). Every id stays as it was. See spirv/notes.h.
[[nodiscard]] NotedModule add_notes(const Spirv& module);

}  // namespace fragplay::debug
