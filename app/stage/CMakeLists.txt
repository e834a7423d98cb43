fragplay_library(stage SOURCES scale_governor.cpp stage.cpp PUBLIC fragplay::playback)
