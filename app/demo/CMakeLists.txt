fragplay_library(demo SOURCES texture_data.cpp PUBLIC fragplay::base)
