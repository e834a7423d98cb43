# The player of a web page, as the three files that `fragplay pack` joins: web.html, web.js and web.wasm.
add_executable(web address_options.cpp browser.cpp canvas.cpp controls.cpp credits.cpp main.cpp parameter_panel.cpp
                   player.cpp sound.cpp user_input.cpp)
target_link_libraries(web PRIVATE fragplay::bundle fragplay::options fragplay::stage fragplay::webgl embind)
target_include_directories(web PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_options(web PRIVATE
  -sMODULARIZE -sEXPORT_NAME=createPlayer -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=wasmBinary -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
set_target_properties(web PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${FRAGPLAY_PLAYER_OUTPUT})
fragplay_warnings(web)

read_notices(notices web)
file(READ page.css style)
file(READ start.js start)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.css start.js)
configure_file(page.html ${FRAGPLAY_PLAYER_OUTPUT}/web.html @ONLY)
