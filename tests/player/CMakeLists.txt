fragplay_test(player
  SOURCES install_test.cpp pack_test.cpp player_test.cpp
  LINKS desktops fragplay::bundle media_samples)
target_compile_definitions(player_test PRIVATE BUILD_DIR="${PROJECT_BINARY_DIR}" CMAKE_PROGRAM="${CMAKE_COMMAND}"
                           C_COMPILER="${CMAKE_C_COMPILER}")
if(TARGET linux_players)
  add_dependencies(player_test linux_players)
endif()
