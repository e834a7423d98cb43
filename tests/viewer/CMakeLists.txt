find_package(X11 REQUIRED)
fragplay_test(viewer
  SOURCES desktop.cpp fallback_test.cpp launcher_test.cpp parts_test.cpp playing_test.cpp reload_test.cpp sound_test.cpp
          viewer_run.cpp
  LINKS uses_faulty_gpu fragplay::viewer fragplay::cpu X11::X11
  ALSO_ON_SWIFTSHADER */vulkan:*OddSurface*)
set_source_files_properties(desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
