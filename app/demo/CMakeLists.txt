fragplay_library(demo SOURCES channel_reads.cpp spirv_instructions.cpp texture_data.cpp PUBLIC fragplay::base)
