fragplay_test(sources
  SOURCES commands_test.cpp glsl_test.cpp json_test.cpp project_folder_test.cpp
          tuning_test.cpp
  LINKS fragplay::sources fragplay::bundle nlohmann_json::nlohmann_json)
