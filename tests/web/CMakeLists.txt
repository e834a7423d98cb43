fragplay_test(web
  SOURCES chromium.cpp packing_test.cpp pictures_test.cpp playing_test.cpp
  LINKS fragplay::media media_samples nlohmann_json::nlohmann_json)
target_compile_definitions(web_test PRIVATE GALLERY_DIR="${PROJECT_SOURCE_DIR}/shaders/gallery")
if(TARGET web_players)
  add_dependencies(web_test web_players)
endif()
