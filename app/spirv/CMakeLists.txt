fragplay_library(spirv
  SOURCES costs.cpp facts.cpp index.cpp instruction.cpp interface_check.cpp rewriter.cpp
          passes/adapt.cpp passes/clamp_indices.cpp passes/demote_discards.cpp passes/fill_placeholders.cpp
          passes/guard.cpp passes/promote_tables.cpp passes/read_late.cpp passes/select_by_index.cpp
          passes/separate_loop_bodies.cpp passes/specialise.cpp passes/spill_loads.cpp passes/tables_to_buffer.cpp
          passes/terminate_discards.cpp passes/to_compute.cpp passes/zero_results.cpp
  PUBLIC fragplay::demo)
