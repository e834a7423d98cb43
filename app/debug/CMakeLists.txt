fragplay_library(debug
  SOURCES capture.cpp fault_tracker.cpp notes.cpp operations.cpp profile.cpp trace.cpp value_text.cpp
  PUBLIC fragplay::compiler fragplay::cpu)
