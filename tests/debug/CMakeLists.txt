fragplay_test(debug
  SOURCES commands_test.cpp replay_test.cpp trace_test.cpp ../playback/rig.cpp
  LINKS fragplay::debug fragplay::export nlohmann_json::nlohmann_json)
