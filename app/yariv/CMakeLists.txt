fragplay_library(yariv SOURCES decode.cpp encode.cpp forms.cpp PUBLIC fragplay::spirv)
