#pragma once

#include <dlfcn.h>

namespace fragplay::system {

// A function or variable of a library that the program can start without; null if either is missing.
template <class Type>
[[nodiscard]] Type* find_symbol(const char* file, const char* name) {
  void* const library = dlopen(file, RTLD_LAZY | RTLD_GLOBAL);
  return reinterpret_cast<Type*>(library ? dlsym(library, name) : nullptr);
}

}  // namespace fragplay::system

// Declares a pointer with the name and the type that the library's header gives.
#define FRAGPLAY_SYMBOL(file, name) \
  decltype(&::name) const name = ::fragplay::system::find_symbol<decltype(::name)>(file, #name)
