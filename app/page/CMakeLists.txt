fragplay_library(page
  SOURCES page.cpp translate.cpp webgl_limits.cpp
  PUBLIC fragplay::demo
  PRIVATE fragplay::bundle fragplay::webgl library::base64 library::deflate spirv-cross-glsl)
# SPIRV-Cross has its own copy of SPIR-V's header.
set_source_files_properties(translate.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
