fragplay_test(playback
  SOURCES allocation_test.cpp buffers_test.cpp controls_test.cpp cube_test.cpp image_test.cpp inputs_test.cpp rig.cpp
          sound_test.cpp
  LINKS fragplay::compiler fragplay::cpu fragplay::export)
