if(WIN32)
  set(system_libraries comdlg32 gdi32 ole32 winmm)
else()
  # Only their headers: see linux/surfaces.h.
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(window_systems REQUIRED wayland-client x11 xext)
  include_directories(SYSTEM ${window_systems_INCLUDE_DIRS})
endif()

file(GLOB system_sources CONFIGURE_DEPENDS ${FRAGPLAY_SYSTEM}/*.cpp)
fragplay_library(window
  SOURCES command_queue.cpp compose.cpp frame_pacer.cpp key_codes.cpp native_presenter.cpp picture.cpp play.cpp player.cpp
          present_pipeline.cpp render_loop.cpp render_thread.cpp schedule.cpp swapchain.cpp vulkan_presenter.cpp
          window.cpp ${system_sources}
  PUBLIC fragplay::audio fragplay::backend fragplay::stage
  PRIVATE glfw ${system_libraries})
fragplay_embed_shader(fragplay_window shaders/window/present.frag kPresentFragment)
target_compile_definitions(fragplay_window PRIVATE GLFW_INCLUDE_NONE)
set_source_files_properties(${system_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Every frame of the interpreter goes through these loops, which need vectorising.
set_source_files_properties(compose.cpp PROPERTIES COMPILE_OPTIONS -O3)
# GLFW declares its Vulkan functions only if Vulkan's header comes first, in whatever order files are joined.
set_target_properties(fragplay_window PROPERTIES UNITY_BUILD_CODE_BEFORE_INCLUDE "#include <volk.h>")
