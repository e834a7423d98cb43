include(embed_shader.cmake)

if(NOT TARGET volk)
  find_file(FRAGPLAY_VOLK_SOURCE volk.c PATH_SUFFIXES include REQUIRED)
  cmake_path(GET FRAGPLAY_VOLK_SOURCE PARENT_PATH volk_folder)
  add_library(volk STATIC ${FRAGPLAY_VOLK_SOURCE})
  target_include_directories(volk SYSTEM PUBLIC ${volk_folder})
  target_link_libraries(volk PRIVATE ${CMAKE_DL_LIBS})
endif()

fragplay_library(vulkan
  SOURCES api.cpp band_planner.cpp command_stream.cpp device.cpp fence.cpp fullscreen.cpp instance.cpp
          objects.cpp pass_program.cpp resources.cpp vulkan_renderer.cpp
  PUBLIC fragplay::playback volk)
fragplay_embed_shader(fragplay_vulkan shaders/renderer/fullscreen.vert kFullscreenVertex)
