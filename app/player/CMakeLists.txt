set(FRAGPLAY_PLAYER_OUTPUT ${PROJECT_BINARY_DIR}/players CACHE PATH "Where the players are put")
set(assets ${PROJECT_SOURCE_DIR}/assets)

if(WIN32)
  set(system windows)
else()
  set(system linux)
endif()

# replace_sources(FOLDER FILE ORIGINAL...) builds FILE of this folder into another's library, in place of its own.
function(replace_sources folder file)
  get_target_property(sources fragplay_${folder} SOURCES)
  list(REMOVE_ITEM sources ${ARGN})
  set_property(TARGET fragplay_${folder} PROPERTY SOURCES ${sources} ${CMAKE_CURRENT_SOURCE_DIR}/${file})
endfunction()

add_library(audio_decoders STATIC dr_mp3.c stb_vorbis.c)
set_target_properties(audio_decoders PROPERTIES UNITY_BUILD OFF)
target_compile_options(audio_decoders PRIVATE -w)
target_include_directories(audio_decoders SYSTEM PUBLIC ${FRAGPLAY_PLAYER_SOURCES}/dr_libs)
target_link_libraries(fragplay_media PRIVATE audio_decoders)
target_sources(fragplay_media PRIVATE linked_decoders.cpp plain_pictures.cpp)
# As objects of their own, these can be left out of a link: see plain_media.cpp.
set_source_files_properties(../media/audio.cpp ../media/feed.cpp ../media/stand_in.cpp linked_decoders.cpp
                            TARGET_DIRECTORY fragplay_media PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(NOT WIN32)
  replace_sources(window alsa_device.cpp audio_device.cpp)
endif()

fragplay_library(player
  SOURCES options.cpp player.cpp
  PUBLIC fragplay::window fragplay::media
  PRIVATE fragplay::bundle fragplay::export)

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
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${FRAGPLAY_PLAYER_OUTPUT})
  fragplay_warnings(${name})
  if(WIN32)
    target_sources(${name} PRIVATE ${assets}/windows/player.rc)
  endif()
endfunction()

add_player(${system}-gpu main_gpu_only.cpp)
target_sources(${system}-gpu PRIVATE plain_media.cpp)
add_player(${system}-gpu-media main_gpu_only.cpp)
if(TARGET fragplay::cpu)
  add_player(${system} main.cpp interpreter)
  target_link_libraries(${system} PRIVATE fragplay::cpu)
endif()
