fragplay_test(cli
  SOURCES boundary_test.cpp command_line_test.cpp nothing_dropped_test.cpp overwriting_test.cpp
  LINKS media_samples)
if(WIN32)
  target_sources(cli_test PRIVATE windows_test.cpp)
  find_program(FRAGPLAY_FFMPEG ffmpeg.exe REQUIRED)
  target_compile_definitions(cli_test PRIVATE FFMPEG_PROGRAM="${FRAGPLAY_FFMPEG}")
endif()
