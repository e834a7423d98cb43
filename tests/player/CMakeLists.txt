find_package(X11 REQUIRED)
fragplay_test(player
  SOURCES ../viewer/desktop.cpp install_test.cpp pack_test.cpp player_test.cpp
  LINKS fragplay::bundle media_samples X11::X11)
set_source_files_properties(../viewer/desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(player_test PRIVATE BUILD_DIR="${PROJECT_BINARY_DIR}" CMAKE_PROGRAM="${CMAKE_COMMAND}"
                           C_COMPILER="${CMAKE_C_COMPILER}")
if(TARGET linux_players)
  add_dependencies(player_test linux_players)
endif()
