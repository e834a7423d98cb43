# Installs those libraries of build_scripts/libraries.sh that are only headers, or that are built as the players build them.
cmake_minimum_required(VERSION 4.4)
project(fragplay_libraries LANGUAGES C CXX)
include(../cmake/shipped.cmake)

fragplay_add_portaudio(${SOURCES}/portaudio19)
set_target_properties(portaudio_static PROPERTIES OUTPUT_NAME portaudio EXCLUDE_FROM_ALL OFF)
install(TARGETS portaudio_static)
install(FILES ${SOURCES}/portaudio19/include/portaudio.h TYPE INCLUDE)
file(GENERATE OUTPUT portaudio-2.0.pc CONTENT "Name: PortAudio
Description: Sound output
Version: 19
Cflags: -I${CMAKE_INSTALL_PREFIX}/include
Libs: -L${CMAKE_INSTALL_PREFIX}/lib -lportaudio $<IF:$<BOOL:${WIN32}>,-lwinmm -lole32,-ldl>
")
install(FILES ${PROJECT_BINARY_DIR}/portaudio-2.0.pc DESTINATION lib/pkgconfig)

fragplay_add_libdeflate(${SOURCES}/libdeflate)
set_target_properties(libdeflate_static PROPERTIES EXCLUDE_FROM_ALL OFF PUBLIC_HEADER ${SOURCES}/libdeflate/libdeflate.h)
install(TARGETS libdeflate_static)
install(FILES ${PROJECT_BINARY_DIR}/libraries/libdeflate_static/libdeflate.pc DESTINATION lib/pkgconfig)

add_library(b64 STATIC ${SOURCES}/libb64/src/cencode.c)
target_include_directories(b64 PRIVATE ${SOURCES}/libb64/include)
install(TARGETS b64)
install(DIRECTORY ${SOURCES}/libb64/include/ TYPE INCLUDE)

set(imgui ${SOURCES}/imgui)
file(GLOB imgui_sources ${imgui}/*.cpp ${imgui}/misc/cpp/*.cpp)
add_library(imgui STATIC ${imgui_sources})
target_include_directories(imgui PRIVATE ${imgui} INTERFACE $<INSTALL_INTERFACE:include>)
install(TARGETS imgui EXPORT imgui)
install(EXPORT imgui NAMESPACE imgui:: FILE imgui-config.cmake DESTINATION lib/cmake/imgui)

install(FILES ${imgui}/imconfig.h ${imgui}/imgui.h ${imgui}/misc/cpp/imgui_stdlib.h ${SOURCES}/volk/volk.c
              ${SOURCES}/volk/volk.h TYPE INCLUDE)
install(DIRECTORY ${SOURCES}/highway/hwy ${SOURCES}/spirv-headers/include/ ${SOURCES}/tomlplusplus/include/
                  ${SOURCES}/utfcpp/source/ ${SOURCES}/vulkan-headers/include/ TYPE INCLUDE)
install(FILES ${SOURCES}/kissfft/kissfft.hh DESTINATION include/kissfft)
install(FILES ${SOURCES}/stb/stb_image.h ${SOURCES}/stb/stb_image_write.h DESTINATION include/stb)
install(FILES ${SOURCES}/stb/stb_vorbis.c DESTINATION include/stb RENAME stb_vorbis.h)
install(DIRECTORY ${SOURCES}/inter/fonts DESTINATION share FILES_MATCHING PATTERN Inter-Regular.otf)

# For the tests.
add_library(tinyexr STATIC ${SOURCES}/tinyexr/tinyexr.cc)
target_compile_options(tinyexr PRIVATE -DTINYEXR_USE_MINIZ=0 -include ${CMAKE_INSTALL_PREFIX}/include/zlib.h)
install(TARGETS tinyexr)
install(FILES ${SOURCES}/tinyexr/tinyexr.h TYPE INCLUDE)
