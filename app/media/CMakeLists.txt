if(FRAGPLAY_STANDALONE)
  set(ffmpeg no_ffmpeg.cpp)
else()
  set(ffmpeg ffmpeg.cpp)
endif()

# Other people's code, built without our warnings.
add_library(media_decoders STATIC stb_image.c stb_vorbis.c)
set_target_properties(media_decoders PROPERTIES UNITY_BUILD OFF)
target_compile_options(media_decoders PRIVATE -w)

fragplay_library(media
  SOURCES audio.cpp audio_file.cpp feed.cpp ${ffmpeg} font_atlas.cpp image_file.cpp resolve.cpp spectrum.cpp
          stand_in.cpp stock.cpp texture.cpp
  PUBLIC fragplay::demo
  PRIVATE media_decoders)
if(FRAGPLAY_STANDALONE)  # so that app/player/plain_media.cpp can take their place
  set_source_files_properties(audio.cpp feed.cpp stand_in.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

# fragplay leaves MP3 to ffmpeg, since Debian 12 packages no decoder that a demo could link on permissive terms. The
# standalone player takes dr_mp3 from the sources that it is built with.
if(TARGET dr_mp3)
  target_sources(media_decoders PRIVATE dr_mp3.c)
  target_link_libraries(media_decoders PUBLIC dr_mp3)
  target_compile_definitions(fragplay_media PRIVATE FRAGPLAY_DR_MP3)
endif()
