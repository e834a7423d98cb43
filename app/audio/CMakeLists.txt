fragplay_library(audio
  SOURCES device.cpp mixer.cpp output.cpp ${FRAGPLAY_SYSTEM}/sound_system.cpp
  PUBLIC fragplay::playback
  PRIVATE library::portaudio)
