fragplay_library(vulkan
  SOURCES api.cpp band_planner.cpp command_stream.cpp device.cpp fence.cpp fullscreen.cpp instance.cpp
          objects.cpp pass_program.cpp resources.cpp vulkan_renderer.cpp
  PUBLIC fragplay::playback volk)
fragplay_embed_shader(fragplay_vulkan shaders/renderer/fullscreen.vert kFullscreenVertex)
