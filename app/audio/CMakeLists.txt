fragplay_library(audio
  SOURCES device.cpp mixer.cpp output.cpp stream.cpp ${FRAGPLAY_SYSTEM}/sound_system.cpp
  PUBLIC fragplay::playback
  PRIVATE library::portaudio)
