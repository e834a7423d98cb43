set(FRAGPLAY_PLAYER_OUTPUT ${PROJECT_BINARY_DIR}/players CACHE PATH "Where the players are put")
set(assets ${PROJECT_SOURCE_DIR}/assets)

add_library(audio_decoders STATIC dr_mp3.c stb_vorbis.c)
set_target_properties(audio_decoders PROPERTIES UNITY_BUILD OFF)
target_compile_options(audio_decoders PRIVATE -w)
target_include_directories(audio_decoders SYSTEM PUBLIC ${FRAGPLAY_PLAYER_SOURCES}/dr_libs)

fragplay_library(player
  SOURCES linked_decoders.cpp player.cpp
  PUBLIC fragplay::window
  PRIVATE audio_decoders fragplay::bundle fragplay::export fragplay::options)

# add_player(NAME MAIN NOTICES...) makes the program that `fragplay pack --exe` looks for under that name.
function(add_player name main)
  set(text)
  foreach(notice common ${FRAGPLAY_SYSTEM} ${ARGN})
    if(EXISTS ${assets}/notices/${notice}.txt)
      file(READ ${assets}/notices/${notice}.txt part)
      string(APPEND text "${part}")
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets}/notices/${notice}.txt)
    endif()
  endforeach()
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
