fragplay_library(demo SOURCES demo.cpp formula.cpp texture_data.cpp PUBLIC fragplay::base)
