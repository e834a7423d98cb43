# Other people's code, built without our warnings.
add_library(stb_image STATIC stb_image.c)
target_compile_options(stb_image PRIVATE -w)

fragplay_library(media
  SOURCES audio.cpp music.cpp audio_file.cpp feed.cpp ffmpeg.cpp font_atlas.cpp image_file.cpp resolve.cpp spectrum.cpp
          stand_in.cpp stock.cpp texture.cpp
  PUBLIC fragplay::demo
  PRIVATE stb_image)
