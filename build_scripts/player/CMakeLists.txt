# The standalone players: the folders of app/ from Demo onward, built for size and linked statically.
# fragplay's own build runs this one: see build_scripts/cmake/install.cmake.
cmake_minimum_required(VERSION 4.4)
project(fragplay_players LANGUAGES C CXX)
get_filename_component(PROJECT_SOURCE_DIR ../.. ABSOLUTE)

set(FRAGPLAY_STANDALONE ON)
set(CMAKE_BUILD_TYPE Release)
include(../cmake/languages.cmake)
set(CMAKE_C_FLAGS_RELEASE "-Oz -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -fno-rtti -DNDEBUG")
add_compile_options(-fmerge-all-constants -fno-math-errno -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
# Plain ar may not know how to index code that is left for link-time optimisation.
set(CMAKE_AR ${CMAKE_CXX_COMPILER_AR})
set(CMAKE_RANLIB ${CMAKE_CXX_COMPILER_RANLIB})
add_link_options(-s -flto -flto-partition=one LINKER:--gc-sections)
if(WIN32)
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

set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
foreach(folder base demo spirv yariv bundle media playback stage cpu vulkan backend audio options export window player)
  add_subdirectory(${PROJECT_SOURCE_DIR}/app/${folder} app/${folder})
endforeach()
