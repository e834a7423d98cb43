fragplay_library(playback
  SOURCES clock.cpp controls.cpp host_memory.cpp liveliness.cpp loaded_pass.cpp media_texture.cpp parameter_values.cpp playback.cpp
          renderer.cpp sound_pass.cpp target.cpp transport.cpp wiring.cpp
  PUBLIC fragplay::media fragplay::spirv)
