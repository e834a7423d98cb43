file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fragplay ${sources})
target_link_libraries(fragplay PRIVATE fragplay::bundle fragplay::compiler fragplay::cpu fragplay::debug fragplay::export fragplay::media
                                       fragplay::options fragplay::page fragplay::sources fragplay::viewer fragplay::backend
                                       fragplay::window fragplay::yariv)
target_compile_definitions(fragplay PRIVATE FRAGPLAY_VERSION="${PROJECT_VERSION}")
set_target_properties(fragplay PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
fragplay_warnings(fragplay)

if(WIN32)
  target_sources(fragplay PRIVATE ${PROJECT_SOURCE_DIR}/assets/windows/icon.rc)
  set_target_properties(fragplay PROPERTIES WIN32_EXECUTABLE ON)
  add_executable(fragplay_console windows/console.cpp)
  target_link_libraries(fragplay_console PRIVATE fragplay::base)
  set_target_properties(fragplay_console PROPERTIES OUTPUT_NAME fragplay SUFFIX .com
                                                    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  fragplay_warnings(fragplay_console)
endif()

include(gallery.cmake)
