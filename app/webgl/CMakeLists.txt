fragplay_library(webgl SOURCES shader_table.cpp PUBLIC fragplay::playback PRIVATE library::deflate)
# fragplay itself only writes the table.
if(EMSCRIPTEN)
  target_sources(fragplay_webgl PRIVATE gl_program.cpp gl_texture.cpp webgl_renderer.cpp)
endif()
