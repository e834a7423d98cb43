fragplay_library(backend SOURCES backend.cpp pipeline_probe.cpp supervise.cpp watchdog.cpp PUBLIC fragplay::vulkan)
fragplay_embed_shader(fragplay_backend shaders/renderer/probe.frag kProbeFragment)
