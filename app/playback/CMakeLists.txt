fragplay_library(playback
  SOURCES animation.cpp channel_resolver.cpp clock.cpp controls.cpp host_memory.cpp loaded_pass.cpp media_texture.cpp
          parameter_values.cpp performance.cpp playback.cpp renderer.cpp running_order.cpp scene_loader.cpp
          show_playback.cpp sound_pass.cpp synthesiser.cpp target.cpp transport.cpp wiring.cpp
  PUBLIC fragplay::media fragplay::spirv)
fragplay_embed_shader(fragplay_playback shaders/renderer/mix.frag kMixShader)
