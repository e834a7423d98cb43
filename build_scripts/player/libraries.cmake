# Static targets for the libraries that fragplay itself takes from the system, built from their sources as shipped.

foreach(library dr_libs glfw libdeflate portaudio19 xz)
  if(NOT IS_DIRECTORY "${FRAGPLAY_PLAYER_SOURCES}/${library}")
    message(FATAL_ERROR "FRAGPLAY_PLAYER_SOURCES must name a folder that holds ${library}/; see docs/packaging.md")
  endif()
endforeach()

# A cross compiler must not see the rest of the host's headers, so those that suit any system are linked in one by one.
set(on_the_host PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH NO_SYSTEM_ENVIRONMENT_PATH)
set(portable ${PROJECT_BINARY_DIR}/portable)
file(MAKE_DIRECTORY ${portable})
include_directories(SYSTEM ${portable})
foreach(entry fmt kissfft spirv stb vk_video volk.h vulkan)
  find_file(FRAGPLAY_HEADERS_${entry} ${entry} ${on_the_host} REQUIRED)
  file(CREATE_LINK ${FRAGPLAY_HEADERS_${entry}} ${portable}/${entry} SYMBOLIC)
endforeach()

add_library(fmt::fmt INTERFACE IMPORTED)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY FMT_STATIC_THOUSANDS_SEPARATOR=',')

set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)  # so that a variable here sets a library's option

# add_shipped(FOLDER TARGET) takes a library through its own CMake files.
function(add_shipped folder target)
  add_subdirectory(${FRAGPLAY_PLAYER_SOURCES}/${folder} libraries/${folder} EXCLUDE_FROM_ALL SYSTEM)
  target_compile_options(${target} PRIVATE -w)
endfunction()

foreach(option GLFW_BUILD_DOCS GLFW_BUILD_EXAMPLES GLFW_BUILD_TESTS GLFW_INSTALL)
  set(${option} OFF)
endforeach()
add_shipped(glfw glfw)

set(CREATE_LZMA_SYMLINKS OFF)
set(CREATE_XZ_SYMLINKS OFF)
add_shipped(xz liblzma)
target_include_directories(liblzma SYSTEM INTERFACE ${FRAGPLAY_PLAYER_SOURCES}/xz/src/liblzma/api)
add_library(LibLZMA::LibLZMA ALIAS liblzma)

# Only ALSA, which is looked for while the player runs, or Windows' oldest interface, which every Windows has.
foreach(option PA_USE_ASIO PA_USE_DS PA_USE_JACK PA_USE_WASAPI PA_USE_WDMKS PA_USE_WDMKS_DEVICE_INFO)
  set(${option} OFF)
endforeach()
add_shipped(portaudio19 portaudio_static)
target_compile_definitions(portaudio_static PRIVATE PA_ALSA_DYNAMIC PA_ALSA_PATHNAME="libasound.so.2")

# These two ship no CMake files, and ask to be added to a program's own build.
file(GLOB_RECURSE deflate_sources ${FRAGPLAY_PLAYER_SOURCES}/libdeflate/lib/*.c)
add_library(deflate STATIC ${deflate_sources})
target_include_directories(deflate SYSTEM PUBLIC ${FRAGPLAY_PLAYER_SOURCES}/libdeflate)
find_file(FRAGPLAY_VOLK_SOURCE volk.c ${on_the_host} REQUIRED)
file(CREATE_LINK ${FRAGPLAY_VOLK_SOURCE} ${portable}/volk.c SYMBOLIC)
add_library(volk STATIC ${portable}/volk.c)
target_link_libraries(volk PRIVATE ${CMAKE_DL_LIBS})
