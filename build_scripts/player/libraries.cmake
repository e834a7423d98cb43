# Static targets for the libraries that fragplay itself takes from the system. Each gets only the files and features that
# a player uses.

foreach(library dr_libs glfw xz)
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

# static_library(NAME FOLDER HEADERS folder [FILES ...] [INCLUDES ...] [DEFINES ...]), with paths within FOLDER.
function(static_library name folder)
  cmake_parse_arguments(ARG "" "HEADERS" "FILES;INCLUDES;DEFINES" ${ARGN})
  list(TRANSFORM ARG_FILES REPLACE ".+" "${folder}/\\0.c")
  list(TRANSFORM ARG_INCLUDES PREPEND ${folder}/)
  add_library(${name} STATIC ${ARG_FILES})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  target_include_directories(${name} SYSTEM PUBLIC ${folder}/${ARG_HEADERS} PRIVATE ${ARG_INCLUDES})
  target_compile_definitions(${name} PRIVATE ${ARG_DEFINES})
  target_compile_options(${name} PRIVATE -w)
  target_link_libraries(${name} PRIVATE ${CMAKE_DL_LIBS})
endfunction()

static_library(lzma ${FRAGPLAY_PLAYER_SOURCES}/xz/src/liblzma HEADERS api
  FILES check/crc32_small common/common common/filter_buffer_decoder common/filter_common common/filter_decoder
        lz/lz_decoder lzma/lzma2_decoder lzma/lzma_decoder
  INCLUDES ../common check common delta lz lzma rangecoder simple
  DEFINES HAVE_DECODERS HAVE_DECODER_LZMA2 HAVE_FUNC_ATTRIBUTE_CONSTRUCTOR HAVE_SMALL HAVE_INTTYPES_H HAVE_STDBOOL_H
          HAVE_STDINT_H HAVE_STRING_H)
target_compile_definitions(lzma PUBLIC LZMA_API_STATIC)
add_library(LibLZMA::LibLZMA ALIAS lzma)

# add_edited_source(TARGET FILE REGEX REPLACEMENT) builds a copy of FILE with that change.
function(add_edited_source target file regex replacement)
  file(READ ${file} text)
  string(REGEX REPLACE "${regex}" "${replacement}" text "${text}")
  cmake_path(GET file FILENAME name)
  file(CONFIGURE OUTPUT edited/${name} CONTENT "@text@" @ONLY)
  target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/edited/${name})
endfunction()

set(glfw ${FRAGPLAY_PLAYER_SOURCES}/glfw/src)
set(glfw_files context egl_context input monitor osmesa_context vulkan window)
if(WIN32)
  set(glfw_window win32_window.c)
  static_library(glfw ${glfw} HEADERS ../include INCLUDES . DEFINES _GLFW_WIN32 UNICODE
    FILES ${glfw_files} wgl_context win32_init win32_joystick win32_monitor win32_thread win32_time)
  target_link_libraries(glfw PRIVATE gdi32)
else()
  set(glfw_window x11_window.c)
  static_library(glfw ${glfw} HEADERS ../include INCLUDES . DEFINES _GLFW_X11
    FILES ${glfw_files} glx_context null_joystick posix_thread posix_time x11_init x11_monitor)
  # A player takes no text, so it needs no table of the characters that keys type.
  add_edited_source(glfw ${glfw}/xkb_unicode.c "min = 0;" "min = sizeof(keysymtab);")
  target_compile_options(glfw PRIVATE -U__linux__)  # which is how GLFW is told to leave joysticks alone
  target_link_libraries(glfw PRIVATE X11 m)
endif()
# No table of gamepads, and no OpenGL.
add_edited_source(glfw ${glfw}/init.c "_glfwInitGamepadMappings\\(\\)" "")
add_edited_source(glfw ${glfw}/${glfw_window} "ctxconfig->client != GLFW_NO_API" "0")

if(WIN32)
  set(portaudio_files allocation converters cpuload debugprint dither front process stream)
  list(TRANSFORM portaudio_files PREPEND common/pa_)
  static_library(portaudio ${FRAGPLAY_PLAYER_SOURCES}/portaudio/src HEADERS ../include INCLUDES common os/win
    FILES ${portaudio_files} hostapi/wmme/pa_win_wmme os/win/pa_win_hostapis os/win/pa_win_util os/win/pa_win_waveformat
    DEFINES PA_USE_WMME PA_LITTLE_ENDIAN)
  target_link_libraries(portaudio PRIVATE winmm)
else()
  add_library(portaudio INTERFACE)  # app/player/alsa_device.cpp does without it
endif()

# volk looks up some 600 functions by name. This copy of it looks up those that our code mentions.
find_file(FRAGPLAY_VOLK_SOURCE volk.c ${on_the_host} REQUIRED)
file(GLOB vulkan_users CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/app/vulkan/*.* ${PROJECT_SOURCE_DIR}/app/window/*.*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${vulkan_users})
set(mentioned vkEnumerateInstanceVersion vkCreateInstance vkGetDeviceProcAddr)  # by volk itself
foreach(user ${vulkan_users})
  file(READ ${user} text)
  string(REGEX MATCHALL "vk[A-Z][A-Za-z0-9]+" names "${text}")
  list(APPEND mentioned ${names})
endforeach()
list(REMOVE_DUPLICATES mentioned)
file(READ ${FRAGPLAY_VOLK_SOURCE} text)
foreach(name ${mentioned})
  string(REPLACE "load(context, \"${name}\")" "(load)(context, \"${name}\")" text "${text}")
endforeach()
string(REGEX REPLACE "[^\n]*\\)load\\(context, [^\n]*" "" text "${text}")
file(CONFIGURE OUTPUT edited/volk.c CONTENT "@text@" @ONLY)
static_library(volk ${PROJECT_BINARY_DIR}/edited FILES volk)
