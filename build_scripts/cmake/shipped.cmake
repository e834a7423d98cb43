# The functions that build a library from its sources, as a part of another build.

# fragplay_add_shipped(FOLDER TARGET [OPTION...]) builds a library through its own CMake files, with those options off.
function(fragplay_add_shipped folder target)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)  # so that a variable here sets an option there
  set(CMAKE_UNITY_BUILD OFF)
  set(CMAKE_C_STANDARD 17)
  foreach(option ${ARGN})
    set(${option} OFF)
  endforeach()
  add_subdirectory(${folder} libraries/${target} EXCLUDE_FROM_ALL SYSTEM)
  target_compile_options(${target} PRIVATE -w)
endfunction()

function(fragplay_add_glfw folder)
  fragplay_add_shipped(${folder} glfw GLFW_BUILD_DOCS GLFW_BUILD_EXAMPLES GLFW_BUILD_TESTS GLFW_INSTALL)
endfunction()

# Its checksums for AVX-512 are left out: GCC 16 no longer knows the target that version 1.23 names for them.
function(fragplay_add_libdeflate folder)
  fragplay_add_shipped(${folder} libdeflate_static LIBDEFLATE_BUILD_GZIP LIBDEFLATE_BUILD_SHARED_LIB)
  target_compile_definitions(libdeflate_static PRIVATE LIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT_AVX512VNNI
                                                       LIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT_VPCLMULQDQ)
endfunction()

# Only ALSA, which is looked for while the program runs, or Windows' oldest interface, which every Windows has.
function(fragplay_add_portaudio folder)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.5)  # CMake 4 else refuses its age
  fragplay_add_shipped(${folder} portaudio_static PA_USE_ASIO PA_USE_DS PA_USE_JACK PA_USE_WASAPI PA_USE_WDMKS
                       PA_USE_WDMKS_DEVICE_INFO)
  target_compile_definitions(portaudio_static PRIVATE PA_ALSA_DYNAMIC PA_ALSA_PATHNAME="libasound.so.2")
endfunction()
