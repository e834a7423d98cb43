# The target stb_image: the system's stb_image.h, in a copy with the checks that version 2.27 lacks. Without them a
# damaged file can write out of bounds, never finish, or take gigabytes. tests/media/damaged_test.cpp has such files.

find_file(FRAGPLAY_STB_IMAGE stb/stb_image.h PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${FRAGPLAY_STB_IMAGE})
file(READ ${FRAGPLAY_STB_IMAGE} stb_text)

function(insert_before place code)
  string(FIND "${stb_text}" "${place}" found)
  if(found EQUAL -1)
    message(WARNING "${FRAGPLAY_STB_IMAGE} lacks '${place}', so a check against damaged images is left out")
  endif()
  string(REPLACE "${place}" "${code}\n${place}" stb_text "${stb_text}")
  set(stb_text "${stb_text}" PARENT_SCOPE)
endfunction()

# All formats: a skip stops at the end of the file.
insert_before("s->img_buffer += n;\n}" [[if (n > BYTES_LEFT(s)) n = BYTES_LEFT(s);]])

# JPEG: a table has room for 256 codes, zeros follow the last bits of a scan, and each scan of a few bytes visits every block.
insert_before("L -= 17;" [[if (n > 256) return stbi__err("bad Huffman table", "");]])
insert_before("STBI_ASSERT((((j->code_buffer) >> (32 - h->size[c]))" [[if (c < 0 || c > 255) return -1;]])
insert_before("j->marker = (unsigned char) c;" [[while (j->code_bits <= 24) j->code_bits += 8;]])
insert_before("j->restart_interval = 0;" [[int scans = 0;]])
insert_before("if (!stbi__process_scan_header(j))"
              [[if (++scans > fragplay_most_jpeg_scans) return stbi__err("past the limit of scans", "");]])

# PNG: the header gives the unpacked size to within a factor of two, so a large buffer may grow only once.
insert_before("if (ioff + c.length > idata_limit) {"
              [[if (c.length > BYTES_LEFT(s)) return stbi__err("cut short", ""); if (c.length == 0) break;]])
insert_before("if (UINT_MAX - cur < (unsigned) n)" [[if (limit > 65536) z->z_expandable = 0;]])

# GIF: codes after the last row would each still be walked to their root.
insert_before("if (g->codes[code].prefix >= 0)" [[if (g->cur_y >= g->max_y) return;]])

# BMP, TGA and HDR: past the end of the file they would make up texels, or in HDR wait for them for ever.
insert_before("flip_vertically = ((int) s->img_y) > 0;" [[
  memset(pal, 0, sizeof pal);
  if (fabs((int) s->img_y) * s->img_x * (info.bpp ? info.bpp : 32) > 8.0 * BYTES_LEFT(s))
    return stbi__errpuc("cut short", "");]])
insert_before("tga_data = (unsigned char*)stbi__malloc_mad3(" [[
  if (!tga_is_RLE && (double) tga_width * tga_height * tga_bits_per_pixel > 8.0 * BYTES_LEFT(s))
    return stbi__errpuc("cut short", "");]])
insert_before("int RLE_cmd = stbi__get8(s);"
              [[if (!BYTES_LEFT(s)) { STBI_FREE(tga_data); STBI_FREE(tga_palette); return stbi__errpuc("cut short", ""); }]])
insert_before("stbi__getn(s, rgbe, 4);"
              [[if (BYTES_LEFT(s) < 4) { STBI_FREE(hdr_data); return stbi__errpf("cut short", ""); }]])
insert_before("if (count > 128) {"
              [[if (!count) { STBI_FREE(hdr_data); STBI_FREE(scanline); return stbi__errpf("cut short", ""); }]])

file(CONFIGURE OUTPUT checked/checked_stb_image.h CONTENT "@stb_text@" @ONLY)
add_library(stb_image STATIC stb_image.c)
target_include_directories(stb_image SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/checked)
# Damaged coefficients overflow its sums.
target_compile_options(stb_image PRIVATE -w -fwrapv)
