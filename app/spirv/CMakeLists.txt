fragplay_library(spirv
  SOURCES costs.cpp facts.cpp index.cpp instruction.cpp interface_check.cpp rewriter.cpp
          passes/adapt.cpp passes/demote_discards.cpp passes/guard.cpp passes/tables_to_buffer.cpp passes/to_compute.cpp
  PUBLIC fragplay::demo)
