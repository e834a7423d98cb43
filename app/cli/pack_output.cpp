#include "pack_output.h"

#include <fmt/format.h>

#include <array>
#include <optional>

#include "base/limits.h"
#include "bundle/bundle.h"
#include "options/command.h"
#include "page/page.h"
#include "sources/text_files.h"

namespace fragplay::cli {
namespace {

struct FormatFamily {
  std::string_view what;
  std::string_view extensions;     // each between two dots
  std::optional<Product> product;  // if it is one of pack's own
  std::string_view advice;
};

constexpr std::string_view kUseRender = "; `fragplay render` writes those";

// Any other extension is the user's own business, as in demo.bin or demo-1.2.
constexpr std::array kFormatFamilies = std::to_array<FormatFamily>({
    {"a bundle", ".fplay.", Product::bundle},
    {"C code", ".h.hh.hpp.hxx.inc.c.cc.cpp.cxx.", Product::header, "; --header writes that"},
    {"a Windows program", ".exe.scr.", Product::windows_program, "; --target windows writes one"},
    {"a web page", ".html.htm.", Product::page, "; with no other option for its kind, pack writes one"},
    {"a shader", ".glsl.frag.fs.fsh.shader.vert.vs.vsh.comp.hlsl.wgsl.metal.isf.klproj.spv.yariv."},
    {"a picture",
     ".png.apng.jpg.jpeg.gif.bmp.tga.hdr.exr.webp.tif.tiff.avif.heic.jxl.svg.ico.psd.xcf.dds.ktx.ppm.pgm.pam.qoi.",
     {},
     kUseRender},
    {"a video", ".mp4.m4v.mov.webm.mkv.avi.ogv.mpg.mpeg.ts.mts.m2ts.flv.wmv.mxf.y4m.3gp.", {}, kUseRender},
    {"a sound", ".wav.mp3.ogg.oga.opus.flac.m4a.aac.aif.aiff.wma.mid.", {}, kUseRender},
    {"a text or a document",
     ".txt.md.json.toml.yaml.yml.xml.ini.cfg.csv.log.css.pdf.rtf.doc.docx.odt.xls.xlsx.ppt.pptx.desktop."},
    {"a script", ".sh.bat.cmd.ps1.py.js.mjs.lua.rs.java.cs."},
    {"an archive or a package", ".zip.tar.gz.tgz.bz2.xz.zst.7z.rar.iso.deb.rpm.msi.dmg.apk.jar.appimage."},
    {"a library", ".so.dll.dylib.a.lib.o.obj.wasm."},
});

void check_extension(const std::string& path, Product product) {
  const std::string extension = sources::extension_of(path);
  if (extension.size() < 2) return;
  for (const FormatFamily& family : kFormatFamilies) {
    if (family.product == product || !family.extensions.contains(extension + ".")) continue;
    const char* own =
        std::array{"a bundle, as NAME.fplay", "a C header, as NAME.h", "a Linux program, with no extension",
                   "a Windows program, as NAME.exe", "a web page, as NAME.html"}[static_cast<std::size_t>(product)];
    throw UsageError(
        fmt::format("-o {} is the name of {}{}. This command writes {}", path, family.what, family.advice, own));
  }
}

bool may_be_replaced(const std::string& path) {
  if (!sources::is_file(path)) return true;
  if (std::filesystem::file_size(Path(path).for_library()) > limits::kFileBytes) return false;
  const Bytes file = read_file(path);
  return file.empty() || bundle::is_bundle(file) || text_of(file).starts_with(kHeaderMark) ||
         text_of(file).starts_with(page::kMark);
}

}  // namespace

bool is_page_name(const std::string& path) {
  const std::string extension = sources::extension_of(path);
  return extension == ".html" || extension == ".htm";
}

void check_pack_output(const std::string& path, Product product) {
  if (!may_be_replaced(path)) {
    throw Error(path, "exists, and pack replaces only bundles, programs, pages and headers of its own",
                "put the name of the file to write after -o, or remove this one first");
  }
  check_extension(path, product);
}

}  // namespace fragplay::cli
