# These need no GLSL compiler, so build_scripts/test-neon.sh can build them for another CPU.
fragplay_test(machine SOURCES ops_test.cpp sampling_test.cpp tile_run.cpp LINKS fragplay::cpu)

fragplay_test(cpu
  SOURCES float_program_maker.cpp flow_test.cpp functions_test.cpp gates_test.cpp listing_test.cpp passes_test.cpp program_maker.cpp
          random_programs_test.cpp refusals_test.cpp shading.cpp
  LINKS fragplay::compiler fragplay::cpu fragplay::backend)
