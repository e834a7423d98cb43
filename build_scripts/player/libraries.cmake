# Static targets for the libraries that fragplay itself takes from the system, built from their sources as shipped.

include(../cmake/shipped.cmake)

foreach(library dr_libs glfw libdeflate portaudio19 xz)
  if(NOT IS_DIRECTORY "${FRAGPLAY_PLAYER_SOURCES}/${library}")
    message(FATAL_ERROR "FRAGPLAY_PLAYER_SOURCES must name a folder that holds ${library}/; see docs/building.md")
  endif()
endforeach()

# A cross compiler must not see the rest of the host's headers, so those that suit any system are linked in one by one.
set(portable ${PROJECT_BINARY_DIR}/portable)
file(MAKE_DIRECTORY ${portable})
include_directories(SYSTEM ${portable})
foreach(entry fmt hwy kissfft spirv stb vk_video volk.c volk.h vulkan)
  find_file(FRAGPLAY_HEADERS_${entry} ${entry} PATHS ${FRAGPLAY_PLAYER_HEADERS} /usr/local/include /usr/include
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${FRAGPLAY_HEADERS_${entry}} ${portable}/${entry} SYMBOLIC)
endforeach()
set(FRAGPLAY_SPIRV_HEADER ${portable}/spirv/unified1/spirv.hpp)

find_package(Threads REQUIRED)

add_library(fmt::fmt INTERFACE IMPORTED)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY FMT_STATIC_THOUSANDS_SEPARATOR=',')
if(EMSCRIPTEN)  # Its Clang refuses fmt 10's checks of format strings, which fragplay's own build makes anyway.
  target_compile_definitions(fmt::fmt INTERFACE FMT_CONSTEVAL=)
endif()

set(sources ${FRAGPLAY_PLAYER_SOURCES})
foreach(option XZ_DECODERS XZ_ENCODERS)
  set(${option} "lzma1;lzma2" CACHE STRING "")
endforeach()
set(XZ_CHECKS crc32 CACHE STRING "")
set(XZ_THREADS no CACHE STRING "")
fragplay_add_shipped(${sources}/xz liblzma XZ_DOC XZ_NLS XZ_TOOL_LZMADEC XZ_TOOL_LZMAINFO XZ_TOOL_SCRIPTS XZ_TOOL_XZ
                     XZ_TOOL_XZDEC)
target_include_directories(liblzma SYSTEM INTERFACE ${sources}/xz/src/liblzma/api)
add_library(LibLZMA::LibLZMA ALIAS liblzma)

fragplay_add_libdeflate(${sources}/libdeflate)
# A player uses one level of compression, and only link-time optimisation can drop the others.
target_compile_options(libdeflate_static PRIVATE -flto)
add_library(library::deflate ALIAS libdeflate_static)

if(EMSCRIPTEN)
  return()  # The browser does the work of the rest.
endif()

fragplay_add_glfw(${sources}/glfw)

fragplay_add_portaudio(${sources}/portaudio19)
add_library(library::portaudio ALIAS portaudio_static)

add_library(volk STATIC ${portable}/volk.c)
target_link_libraries(volk PRIVATE ${CMAKE_DL_LIBS})
