file(GLOB system_sources CONFIGURE_DEPENDS system/${FRAGPLAY_SYSTEM}/*.cpp)
fragplay_library(base
  SOURCES child_process.cpp error.cpp files.cpp input_files.cpp numbers.cpp size.cpp thread_pool.cpp ${system_sources}
  PUBLIC fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})
if(WIN32)
  # Every program needs the manifest. Windows would give a thread a quarter of the stack that Linux does.
  add_library(manifest OBJECT ${PROJECT_SOURCE_DIR}/assets/windows/manifest.rc)
  target_sources(fragplay_base INTERFACE $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:$<TARGET_OBJECTS:manifest>>)
  target_link_options(fragplay_base INTERFACE -static LINKER:--stack,8388608,--no-insert-timestamp)
endif()
# A system's headers define macros that the other files must not see.
set_source_files_properties(${system_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
