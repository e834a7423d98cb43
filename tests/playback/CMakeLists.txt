fragplay_test(playback
  SOURCES allocation_test.cpp buffers_test.cpp controls_test.cpp cube_test.cpp draft_test.cpp image_test.cpp
          inputs_test.cpp rig.cpp sound_test.cpp transport_test.cpp unchanged_test.cpp
  LINKS fragplay::compiler fragplay::cpu fragplay::export
  # SwiftShader filters black into the edges of a cube that a compute shader has drawn.
  ALSO_ON_SWIFTSHADER *-Cube.ReadingAlongARay*:*Drafts*)
# The leak checker must see through allocation_test's operator new to tell whose a leak is.
target_compile_options(playback_test PRIVATE -fno-omit-frame-pointer)
