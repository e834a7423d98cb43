fragplay_library(playback SOURCES clock.cpp controls.cpp renderer.cpp PUBLIC fragplay::demo)
