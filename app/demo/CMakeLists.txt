fragplay_library(demo SOURCES demo.cpp formula.cpp show.cpp texture_data.cpp PUBLIC fragplay::base)
