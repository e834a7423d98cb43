# Finds the libraries that fragplay is built on. The standalone players have a file of their own for this.

include(${CMAKE_CURRENT_LIST_DIR}/shipped.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(spirv_cross_core REQUIRED)
find_package(spirv_cross_glsl REQUIRED)

# find_modules(NAME MODULE...) makes library::NAME from pkg-config's modules.
function(find_modules name)
  pkg_check_modules(FRAGPLAY_${name} REQUIRED IMPORTED_TARGET GLOBAL ${ARGN})
  add_library(library::${name} ALIAS PkgConfig::FRAGPLAY_${name})
endfunction()

find_modules(deflate libdeflate)
find_modules(lcms lcms2)
find_modules(portaudio portaudio-2.0)
find_modules(pugixml pugixml)
find_modules(turbojpeg libturbojpeg)

# It has neither a CMake package nor a module.
find_library(FRAGPLAY_BASE64 b64 REQUIRED)
add_library(library::base64 UNKNOWN IMPORTED)
set_target_properties(library::base64 PROPERTIES IMPORTED_LOCATION ${FRAGPLAY_BASE64})

# Debian 12's shared shaderc is broken, and its static one lacks the libraries that it is meant to combine.
pkg_check_modules(shared_shaderc QUIET shaderc>=2023.3)
if(FRAGPLAY_RELEASE)
  find_modules(shaderc shaderc_combined)
elseif(shared_shaderc_FOUND)
  find_modules(shaderc shaderc SPIRV-Tools)
else()
  find_modules(shaderc shaderc_combined spirv)
endif()

find_package(imgui CONFIG QUIET)
if(imgui_FOUND)
  add_library(library::imgui ALIAS imgui::imgui)
else()
  find_modules(imgui imgui)
endif()

# Before 3.4, one GLFW cannot serve both X11 and Wayland.
find_package(glfw3 3.4 QUIET)
if(NOT glfw3_FOUND)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/build_scripts/sources.sh glfw COMMAND_ERROR_IS_FATAL ANY)
  fragplay_add_glfw(${PROJECT_SOURCE_DIR}/build/sources/glfw)
endif()

# These are used as headers alone: their packages' targets would add a shared library to every start.
foreach(header hwy/highway.h kissfft/kissfft.hh spirv/unified1/spirv.hpp stb/stb_image.h toml++/toml.h utf8.h volk.h
               vulkan/vulkan.h)
  string(REGEX MATCH "^[a-z0-9]+" library ${header})
  find_path(FRAGPLAY_HEADERS_${library} ${header} PATH_SUFFIXES utf8cpp REQUIRED)
  include_directories(SYSTEM ${FRAGPLAY_HEADERS_${library}})
endforeach()
set(FRAGPLAY_SPIRV_HEADER ${FRAGPLAY_HEADERS_spirv}/spirv/unified1/spirv.hpp)

add_library(volk STATIC ${FRAGPLAY_HEADERS_volk}/volk.c)
target_link_libraries(volk PRIVATE ${CMAKE_DL_LIBS})
