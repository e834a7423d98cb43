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

# Found as libasound.so.2 by a program that has this folder in LD_LIBRARY_PATH.
add_library(fake_alsa MODULE fake_alsa.cpp)
set_target_properties(fake_alsa PROPERTIES OUTPUT_NAME asound SUFFIX .so.2
                                           LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fake_alsa)
fragplay_warnings(fake_alsa)
target_compile_definitions(player_test PRIVATE FAKE_ALSA_FOLDER="$<TARGET_FILE_DIR:fake_alsa>")
add_dependencies(player_test fake_alsa)
