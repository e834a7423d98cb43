cmake_minimum_required(VERSION 4.4)
project(fragplay VERSION 0.1.0 LANGUAGES C CXX)

option(FRAGPLAY_TESTS "Build the tests" OFF)
option(FRAGPLAY_RELEASE "Build on the libraries of build_scripts/libraries.sh, to need no others when it runs" OFF)
option(FRAGPLAY_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
include(build_scripts/cmake/languages.cmake)

if(FRAGPLAY_RELEASE)
  add_compile_options(-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
  add_link_options(-static-libstdc++ -static-libgcc LINKER:--as-needed,--gc-sections)
else()
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)  # for libraries outside the system's folders, such as the Vulkan SDK's
endif()

include(build_scripts/cmake/targets.cmake)
include(build_scripts/cmake/libraries.cmake)

foreach(folder base demo spirv yariv bundle media compiler sources playback stage cpu debug vulkan backend audio live options export
               webgl page window viewer cli)
  add_subdirectory(app/${folder})
endforeach()

include(build_scripts/cmake/install.cmake)

if(FRAGPLAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
