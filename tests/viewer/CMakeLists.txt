find_package(X11 REQUIRED)
find_modules(wayland wayland-client)

# X11 and Weston, for the players' tests too.
add_library(desktops STATIC compositor.cpp desktop.cpp)
target_link_libraries(desktops PUBLIC fragplay::support PRIVATE X11::X11)
set_target_properties(desktops PROPERTIES UNITY_BUILD OFF)
fragplay_warnings(desktops)

add_executable(drag_source drag_source.cpp)
target_link_libraries(drag_source PRIVATE fragplay::window glfw library::wayland)
target_compile_definitions(drag_source PRIVATE GLFW_INCLUDE_NONE)
fragplay_warnings(drag_source)

fragplay_test(viewer
  SOURCES debugging_test.cpp fallback_test.cpp file_watch_test.cpp finding_test.cpp launcher_test.cpp live_test.cpp
          making_test.cpp playing_test.cpp reload_test.cpp show_test.cpp sound_test.cpp ui_test.cpp viewer_run.cpp
          wayland_test.cpp ../playback/rig.cpp
  LINKS desktops uses_faulty_gpu fragplay::viewer fragplay::cpu fragplay::export media_samples
  ALSO_ON_SWIFTSHADER */OnBothBackEnds*/vulkan:*OddSurface*)
target_compile_definitions(viewer_test PRIVATE DRAG_SOURCE="$<TARGET_FILE:drag_source>")
add_dependencies(viewer_test drag_source)
