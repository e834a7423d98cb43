if(NOT TARGET portaudio_static)
  find_library(FRAGPLAY_PORTAUDIO portaudio REQUIRED)
else()
  set(FRAGPLAY_PORTAUDIO portaudio_static)
endif()

fragplay_library(audio
  SOURCES device.cpp mixer.cpp output.cpp ${FRAGPLAY_SYSTEM}/sound_system.cpp
  PUBLIC fragplay::playback
  PRIVATE ${FRAGPLAY_PORTAUDIO} ${CMAKE_DL_LIBS})
