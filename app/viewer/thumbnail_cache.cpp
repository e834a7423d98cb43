#include "viewer/thumbnail_cache.h"

#include <fmt/format.h>

#include <utility>

#include "base/system/process.h"
#include "export/image_sinks.h"
#include "media/formats.h"
#include "media/texture.h"
#include "sources/dialects/dialect.h"

namespace fragplay::viewer {
namespace {

constexpr std::size_t kMostThumbnails = 4000;

}  // namespace

ThumbnailCache::ThumbnailCache(const sources::LoadOptions& options)
    : cache_("thumbnails", kMostThumbnails),
      setting_(fmt::format("{} {} {}", version_of(system::own_path()), std::to_underlying(options.search.missing),
                           options.dialect ? options.dialect->language.name : "")) {
  for (const std::string& file : {options.search.audio_file, options.search.video_file}) setting_ += '\n' + file;
  for (const std::string& folder : options.search.media_folders) setting_ += '\n' + whole_path(folder).string();
}

std::string ThumbnailCache::key_for(const Source& source, Size size) const {
  return fmt::format("{}\n{} {} {}x{} {}", source.path.empty() ? "" : whole_path(source.path).string(),
                     source.demo ? *source.demo + 1 : 0, source.version, size.width, size.height, setting_);
}

std::optional<Thumbnail> ThumbnailCache::find(const Source& source, Size size) const try {
  const nlohmann::json record = cache_.read(key_for(source, size));
  if (record.is_null()) return std::nullopt;
  for (const auto& [path, version] : record.at("files").get<Versions>()) {
    if (version_of(path) != version) return std::nullopt;
  }
  TextureData picture = media::decode_image(record.at("jpeg").get_binary());
  if (picture.layout != TextureLayout{.size = size}) return std::nullopt;
  media::flip_rows(picture);
  const nlohmann::json& credits = record.at("credits");
  return Thumbnail{.picture = {size, words_of(picture.texels)},
                   .credits = {credits.at(0), credits.at(1), credits.at(2), credits.at(3)}};
} catch (const std::exception&) {
  return std::nullopt;
}

void ThumbnailCache::keep(const Source& source, const Thumbnail& thumbnail, const Versions& made_from) {
  const auto& [size, pixels] = thumbnail.picture;
  const TextureLayout layout{.size = size};
  const auto& [title, author, description, url] = thumbnail.credits;
  cache_.write(
      key_for(source, size),
      {{"files", made_from},
       {"credits", {title, author, description, url}},
       {"jpeg", nlohmann::json::binary(encode_jpeg({0, layout, {bytes_of(pixels).data(), row_bytes(layout)}}))}});
}

}  // namespace fragplay::viewer
