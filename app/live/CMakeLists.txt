fragplay_library(live
  SOURCES live_inputs.cpp microphone.cpp webcam.cpp ${FRAGPLAY_SYSTEM}/webcam_input.cpp
  PUBLIC fragplay::media
  PRIVATE fragplay::audio library::portaudio)
