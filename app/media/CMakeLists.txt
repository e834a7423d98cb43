fragplay_library(media
  SOURCES audio.cpp audio_file.cpp feed.cpp film.cpp font_atlas.cpp image_checks.cpp image_file.cpp image_tags.cpp
          music.cpp reel.cpp short_time_fft.cpp signals.cpp spectrum.cpp stand_in.cpp stb_reader.cpp stock.cpp
          substitutes.cpp terminal.cpp texture.cpp volume_file.cpp
  PUBLIC fragplay::demo)
# On a damaged file stb_image overflows its sums, shifts zero too far, copies no bytes to null, and points past the end
# without reading there.
set_source_files_properties(stb_reader.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS "-fwrapv;-fno-sanitize=shift,nonnull-attribute,pointer-overflow")

# A standalone player looks for no files, and gets only those that it can decode.
if(FRAGPLAY_STANDALONE)
  add_library(audio_decoders STATIC linked/dr_mp3.c linked/stb_vorbis.c)
  set_target_properties(audio_decoders PROPERTIES UNITY_BUILD OFF)
  target_compile_options(audio_decoders PRIVATE -w)
  target_include_directories(audio_decoders SYSTEM PUBLIC ${FRAGPLAY_PLAYER_SOURCES}/dr_libs)
  target_sources(fragplay_media PRIVATE linked/linked_decoders.cpp)
  set_source_files_properties(linked/linked_decoders.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(fragplay_media PRIVATE audio_decoders)
else()
  target_sources(fragplay_media PRIVATE all_decoders.cpp colour_profile.cpp exr_file.cpp ffmpeg.cpp ffmpeg_decoder.cpp footage.cpp
                                        identify.cpp picture.cpp resolve.cpp video.cpp)
  target_link_libraries(fragplay_media PRIVATE OpenEXR::OpenEXR library::lcms library::turbojpeg)
endif()
