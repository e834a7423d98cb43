find_package(X11 REQUIRED)
fragplay_test(viewer
  SOURCES desktop.cpp fallback_test.cpp launcher_test.cpp parts_test.cpp playing_test.cpp reload_test.cpp sound_test.cpp
          viewer_run.cpp
  LINKS fragplay::viewer fragplay::cpu X11::X11)
target_compile_definitions(viewer_test PRIVATE FAULTY_GPU_FOLDER="$<TARGET_FILE_DIR:faulty_gpu>")
add_dependencies(viewer_test faulty_gpu)
set_source_files_properties(desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
