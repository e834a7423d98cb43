fragplay_library(bundle
  SOURCES consistency.cpp demo_model.cpp mixing_coder.cpp reader.cpp record.cpp writer.cpp
  PUBLIC fragplay::demo
  PRIVATE fragplay::yariv LibLZMA::LibLZMA library::deflate)
