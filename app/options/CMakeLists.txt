fragplay_library(options SOURCES backend_options.cpp command.cpp command_line.cpp scene_options.cpp PUBLIC fragplay::backend)
