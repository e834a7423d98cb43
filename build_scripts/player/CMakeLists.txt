# The standalone players: the folders of app/ from Demo onward, built for size and linked statically.
# fragplay's own build runs this one: see build_scripts/cmake/install.cmake.
cmake_minimum_required(VERSION 4.4)
project(fragplay_players LANGUAGES C CXX)
get_filename_component(PROJECT_SOURCE_DIR ../.. ABSOLUTE)

set(FRAGPLAY_STANDALONE ON)
set(CMAKE_BUILD_TYPE Release)
include(../cmake/languages.cmake)
set(CMAKE_C_FLAGS_RELEASE "-Oz -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG")
add_compile_options(-fmerge-all-constants -fno-math-errno -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
if(NOT EMSCRIPTEN)
  # Plain ar may not know how to index code that is left for link-time optimisation.
  set(CMAKE_AR ${CMAKE_CXX_COMPILER_AR})
  set(CMAKE_RANLIB ${CMAKE_CXX_COMPILER_RANLIB})
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
  add_link_options(-s -flto -flto-partition=one LINKER:--gc-sections)
endif()
if(EMSCRIPTEN)
  add_compile_options(-flto -fwasm-exceptions)
  # Above -O1 the link would run Binaryen, and conda-forge's is too old for its Emscripten.
  add_link_options(-O1 -fwasm-exceptions -Wno-version-check)
elseif(WIN32)
  add_compile_options(-flto)
  add_link_options(-mwindows)
else()
  # Link-time optimisation would give C the unwind tables of C++. A frame pointer makes those tables smaller by more
  # than it adds to the code.
  set(sections -ffunction-sections -fdata-sections)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-flto> ${sections} -fno-pie -fno-plt -fno-asynchronous-unwind-tables
                      -fno-omit-frame-pointer)
  add_link_options(${sections} -static-libstdc++ -static-libgcc -no-pie
                   LINKER:--as-needed,-z,relro,-z,now,-z,noseparate-code)
endif()

include(../cmake/targets.cmake)
include(libraries.cmake)

set(FRAGPLAY_PLAYER_OUTPUT ${PROJECT_BINARY_DIR}/players CACHE PATH "Where the players are put")

# read_notices(VARIABLE NAME...) joins the common licence notices and those named, where assets/notices has them.
function(read_notices variable)
  set(text)
  foreach(name common ${ARGN})
    set(notice ${PROJECT_SOURCE_DIR}/assets/notices/${name}.txt)
    if(EXISTS ${notice})
      file(READ ${notice} part)
      string(APPEND text "${part}")
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${notice})
    endif()
  endforeach()
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(EMSCRIPTEN)
  set(own_folders webgl web)
else()
  set(own_folders cpu vulkan backend audio export window player)
endif()
foreach(folder base demo spirv yariv bundle media playback stage options ${own_folders})
  add_subdirectory(${PROJECT_SOURCE_DIR}/app/${folder} app/${folder})
endforeach()
