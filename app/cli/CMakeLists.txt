file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fragplay ${sources})
target_link_libraries(fragplay PRIVATE fragplay::bundle fragplay::compiler fragplay::cpu fragplay::export fragplay::media
                                       fragplay::options fragplay::sources fragplay::viewer fragplay::backend fragplay::window fragplay::yariv)
target_compile_definitions(fragplay PRIVATE FRAGPLAY_VERSION="${PROJECT_VERSION}")
set_target_properties(fragplay PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
fragplay_warnings(fragplay)

include(gallery.cmake)
