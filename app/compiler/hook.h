#pragma once

// glslang has no callbacks, so the linker sends some of its calls through our functions (ld --wrap). Without a
// TreeEditor on the thread, each hook only passes the call on.
//
// This declares `name`, which takes the place of a member function, and real_name, the original. CMake has the symbols.
#define FRAGPLAY_HOOK(symbol, Result, name, ...)         \
  Result real_##name(__VA_ARGS__) asm("__real_" symbol); \
  Result name(__VA_ARGS__) asm("__wrap_" symbol);        \
  Result name(__VA_ARGS__)
