fragplay_library(options SOURCES command.cpp scene_options.cpp PUBLIC fragplay::playback)
# A web page takes its options from its address, and has one renderer.
if(NOT EMSCRIPTEN)
  target_sources(fragplay_options PRIVATE backend_options.cpp command_line.cpp)
  target_link_libraries(fragplay_options PUBLIC fragplay::backend)
endif()
