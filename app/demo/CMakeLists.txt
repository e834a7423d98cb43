fragplay_library(demo SOURCES spirv_instructions.cpp texture_data.cpp PUBLIC fragplay::base)
