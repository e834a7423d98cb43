# Packs shaders/gallery, and embeds the bundle in the program.

add_executable(gallery_packer gallery/packer.cpp)
target_link_libraries(gallery_packer PRIVATE fragplay::sources fragplay::bundle)
fragplay_warnings(gallery_packer)

set(gallery ${CMAKE_CURRENT_BINARY_DIR}/gallery.fplay)
file(GLOB_RECURSE gallery_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/gallery/*)
# An empty media cache keeps stock files that the builder has fetched out of the program.
add_custom_command(OUTPUT ${gallery}
  COMMAND ${CMAKE_COMMAND} -E env XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/empty
          ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:gallery_packer> ${PROJECT_SOURCE_DIR}/shaders/gallery ${gallery}
  DEPENDS gallery_packer ${gallery_files}
  COMMENT "Packing the gallery" VERBATIM)

fragplay_embed_file(fragplay ${gallery} kGalleryFile)
