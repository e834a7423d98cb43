# The standalone players as a part of fragplay's build, `cmake --install`, and the packages that cpack makes.

include(ExternalProject)
include(GNUInstallDirs)

set(FRAGPLAY_PLAYER_SOURCES ${PROJECT_SOURCE_DIR}/build/sources CACHE PATH
    "The library sources that the standalone players need (see docs/building.md); without them none is built")
set(players ${PROJECT_BINARY_DIR}/players)

# The players are built from this same tree with other flags and libraries, which takes a configuration of its own.
function(add_players target system)
  ExternalProject_Add(${target}
    SOURCE_DIR ${PROJECT_SOURCE_DIR}/build_scripts/player
    PREFIX ${PROJECT_BINARY_DIR}/player-builds
    BINARY_DIR ${PROJECT_BINARY_DIR}/player-builds/${system}
    CMAKE_ARGS -DFRAGPLAY_PLAYER_SOURCES=${FRAGPLAY_PLAYER_SOURCES} -DFRAGPLAY_PLAYER_HEADERS=${FRAGPLAY_HEADERS_hwy}
               -DFRAGPLAY_PLAYER_OUTPUT=${players} -DFRAGPLAY_WERROR=${FRAGPLAY_WERROR}
               -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
               -DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}
    BUILD_ALWAYS ON INSTALL_COMMAND "" ${ARGN})
endfunction()

if(WIN32)
  # It is given those of a build for Linux.
elseif(IS_DIRECTORY ${FRAGPLAY_PLAYER_SOURCES}/dr_libs)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)  # Their flags are GCC's.
    set(with_gcc CMAKE_ARGS -DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++)
  endif()
  add_players(linux_players linux ${with_gcc})
  add_players(windows_players windows EXCLUDE_FROM_ALL ON
              CMAKE_ARGS -DCMAKE_TOOLCHAIN_FILE=${PROJECT_SOURCE_DIR}/build_scripts/cmake/mingw.cmake)
  file(GLOB emscripten CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/build/toolchains/web/lib/emscripten-*)
  if(emscripten)
    add_players(web_players web CMAKE_ARGS -DCMAKE_TOOLCHAIN_FILE=${emscripten}/cmake/Modules/Platform/Emscripten.cmake)
  else()
    message(STATUS "`pack` will lack the player for web pages; `build_scripts/players.sh web` builds it")
  endif()
else()
  message(STATUS "`pack --exe` will lack its players; build_scripts/players.sh builds them")
endif()

# They are data to fragplay, which only copies them, and it finds them from its own place.
set(installed_players ${CMAKE_INSTALL_LIBEXECDIR}/fragplay)
file(RELATIVE_PATH players_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/fragplay)
target_compile_definitions(fragplay PRIVATE FRAGPLAY_PLAYERS_FROM_BIN="${players_from_bin}")

set(CPACK_STRIP_FILES ON)
if(WIN32)
  set(documents .)
  install(TARGETS fragplay fragplay_console DESTINATION .)
  install(DIRECTORY ${players} DESTINATION .)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION .)
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION . RENAME LICENSE.txt)
  set(CPACK_GENERATOR ZIP)
else()
  set(documents ${CMAKE_INSTALL_DOCDIR})
  set(desktop ${PROJECT_SOURCE_DIR}/assets/desktop)
  install(TARGETS fragplay)
  install(DIRECTORY ${players}/ DESTINATION ${installed_players} OPTIONAL)
  install(FILES ${desktop}/fragplay.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES ${desktop}/fragplay.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
  install(FILES ${desktop}/fragplay.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
  install(FILES ${PROJECT_SOURCE_DIR}/assets/fragplay.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${documents} RENAME copyright)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${documents})
  set(CPACK_GENERATOR DEB)
endif()

# The notices of the libraries and the font that are built into the program and the players.
if(FRAGPLAY_RELEASE)
  install(DIRECTORY ${CMAKE_PREFIX_PATH}/share/licences DESTINATION ${documents})
else()
  foreach(package fonts-inter glslang-dev libhwy-dev libimgui-dev libkissfft-dev libshaderc-dev
                  libspirv-cross-c-shared-dev libstb-dev libtomlplusplus-dev libutfcpp-dev libvulkan-volk-dev
                  nlohmann-json3-dev spirv-tools)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${documents}/licences RENAME ${package} OPTIONAL)
  endforeach()
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets/notices/ DESTINATION ${documents}/licences/players)

set(CPACK_PACKAGE_FILE_NAME fragplay-${PROJECT_VERSION}-${FRAGPLAY_SYSTEM}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The fragplay authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Plays, renders and packs fragment shaders, on a GPU or without one")
set(CPACK_PACKAGE_DESCRIPTION "fragplay plays Shadertoy and other GLSL shaders on Vulkan or on its own SIMD
interpreter, exports images, video and sound, and packs demos into small
bundles or standalone programs.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are looked for while it runs, so dpkg cannot tell.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libwayland-client0, libwayland-cursor0, libwayland-egl1, libx11-6, libxext6, libxkbcommon0")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "curl, desktop-file-utils, ffmpeg, libasound2t64 | libasound2, libdecor-0-plugin-1-cairo, \
libvulkan1, libxcursor1, libxrandr2, shared-mime-info")
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
include(CPack)
