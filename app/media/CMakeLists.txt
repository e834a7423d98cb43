include(stb_image.cmake)

fragplay_library(media
  SOURCES audio.cpp audio_file.cpp feed.cpp ffmpeg.cpp font_atlas.cpp image_file.cpp music.cpp resolve.cpp spectrum.cpp
          stand_in.cpp stock.cpp texture.cpp volume_file.cpp
  PUBLIC fragplay::demo
  PRIVATE stb_image)
