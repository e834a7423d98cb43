if(NOT TARGET glfw)
  find_package(glfw3 3.3 REQUIRED)
endif()

if(WIN32)
  set(system_libraries gdi32)
else()
  find_package(X11 REQUIRED)
  set(system_libraries X11::X11 X11::Xext ${CMAKE_DL_LIBS})
endif()

set(surface ${FRAGPLAY_SYSTEM}/native_surface.cpp)
fragplay_library(window
  SOURCES command_queue.cpp compose.cpp key_codes.cpp native_presenter.cpp ${surface} picture.cpp play.cpp player.cpp
          present_pipeline.cpp render_loop.cpp render_thread.cpp scale_governor.cpp schedule.cpp stage.cpp swapchain.cpp
          vulkan_presenter.cpp window.cpp
  PUBLIC fragplay::audio fragplay::backend
  PRIVATE glfw ${system_libraries})
fragplay_embed_shader(fragplay_window shaders/window/present.frag kPresentFragment)
target_compile_definitions(fragplay_window PRIVATE GLFW_INCLUDE_NONE)
set_source_files_properties(${surface} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Every frame of the interpreter goes through these loops, which need vectorising.
set_source_files_properties(compose.cpp PROPERTIES COMPILE_OPTIONS -O3)
# GLFW declares its Vulkan functions only if Vulkan's header comes first, in whatever order files are joined.
set_target_properties(fragplay_window PROPERTIES UNITY_BUILD_CODE_BEFORE_INCLUDE "#include <volk.h>")
