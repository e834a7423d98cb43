fragplay_library(player
  SOURCES player.cpp
  PUBLIC fragplay::window
  PRIVATE fragplay::bundle fragplay::export fragplay::options)

# add_player(NAME MAIN NOTICES...) makes the program that `fragplay pack --exe` looks for under that name.
function(add_player name main)
  read_notices(text native ${FRAGPLAY_SYSTEM} ${ARGN})
  file(CONFIGURE OUTPUT ${name}/notices.h CONTENT "constexpr const char* kNotices = R\"text(@text@)text\";\n" @ONLY)

  add_executable(${name} ${main})
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name})
  target_link_libraries(${name} PRIVATE fragplay::player)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${FRAGPLAY_PLAYER_OUTPUT})
  fragplay_warnings(${name})
endfunction()

add_player(${FRAGPLAY_SYSTEM}-gpu main_gpu.cpp)
add_player(${FRAGPLAY_SYSTEM}-gpu-media main_gpu_media.cpp sound)
add_player(${FRAGPLAY_SYSTEM} main_full.cpp sound interpreter)
target_link_libraries(${FRAGPLAY_SYSTEM} PRIVATE fragplay::cpu)
