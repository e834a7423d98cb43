fragplay_library(playback SOURCES renderer.cpp PUBLIC fragplay::demo)
