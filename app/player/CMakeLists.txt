set(FRAGPLAY_PLAYER_OUTPUT ${PROJECT_BINARY_DIR}/players CACHE PATH "Where the players are put")
set(assets ${PROJECT_SOURCE_DIR}/assets)

if(WIN32)
  set(system windows)
else()
  set(system linux)
endif()

fragplay_library(player
  SOURCES options.cpp player.cpp png_writer.c snapshot.cpp system_${system}.cpp
  PUBLIC fragplay::window fragplay::vulkan
  PRIVATE fragplay::bundle fragplay::media fragplay::playback)
# stb_image_write hands over its result through a function of ours, which may throw.
set_source_files_properties(png_writer.c PROPERTIES COMPILE_OPTIONS "-w;-fexceptions" SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(system_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# add_player(NAME MAIN NOTICES...) makes the program that `fragplay pack --exe` looks for under that name.
function(add_player name main)
  set(text)
  foreach(notice common ${system} ${ARGN})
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
  target_link_options(${name} PRIVATE -s LINKER:--gc-sections)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${FRAGPLAY_PLAYER_OUTPUT})
  fragplay_warnings(${name})
  if(WIN32)
    target_sources(${name} PRIVATE ${assets}/windows/player.rc)
    target_link_options(${name} PRIVATE -static -mwindows LINKER:--no-insert-timestamp)
  else()
    target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc -no-pie LINKER:--as-needed,-z,noseparate-code)
  endif()
endfunction()

add_player(${system}-gpu main_gpu_only.cpp)
if(TARGET fragplay::cpu)
  add_player(${system} main.cpp interpreter)
  target_link_libraries(${system} PRIVATE fragplay::cpu)
endif()
