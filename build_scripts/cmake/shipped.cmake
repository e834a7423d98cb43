# The functions that build a library from its sources, as a part of another build.

# fragplay_add_shipped(FOLDER TARGET [OPTION...]) builds a library through its own CMake files, with those options off.
function(fragplay_add_shipped folder target)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)  # so that a variable here sets an option there
  set(CMAKE_UNITY_BUILD OFF)
  foreach(option ${ARGN})
    set(${option} OFF)
  endforeach()
  add_subdirectory(${folder} libraries/${target} EXCLUDE_FROM_ALL SYSTEM)
  target_compile_options(${target} PRIVATE -w)
endfunction()

function(fragplay_add_glfw folder)
  fragplay_add_shipped(${folder} glfw GLFW_BUILD_DOCS GLFW_BUILD_EXAMPLES GLFW_BUILD_TESTS GLFW_INSTALL)
endfunction()

# Only ALSA, which is looked for while the program runs, or Windows' oldest interface, which every Windows has.
function(fragplay_add_portaudio folder)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.5)  # CMake 4 else refuses its age
  fragplay_add_shipped(${folder} portaudio_static PA_USE_ASIO PA_USE_DS PA_USE_JACK PA_USE_WASAPI PA_USE_WDMKS
                       PA_USE_WDMKS_DEVICE_INFO)
  target_compile_definitions(portaudio_static PRIVATE PA_ALSA_DYNAMIC PA_ALSA_PATHNAME="libasound.so.2")
endfunction()
