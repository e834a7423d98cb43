#include <deque>
#include <new>
#include <unordered_map>

#include "bundle/coder.h"
#include "bundle/demo_model.h"
#include "bundle/layout.h"
#include "yariv/yariv.h"

namespace fragplay::bundle {
namespace {

constexpr std::size_t kSampleBytes = 64 << 10;
constexpr std::size_t kLargeBlockBytes = 2 * limits::kMiB;

void append(Bytes& out, ByteView more) { out.insert(out.end(), more.begin(), more.end()); }

void append_word(Bytes& out, std::uint32_t word) { append(out, bytes_of(std::array{word})); }

Bytes compressed(ByteView content) {
  lzma_options_lzma options{};
  // On large sounds and pictures, the quickest preset with its small dictionary loses only some 3%.
  lzma_lzma_preset(&options, content.size() > kLargeBlockBytes ? 0 : 6 | LZMA_PRESET_EXTREME);
  options.dict_size = std::min(options.dict_size, dictionary_bytes(content.size()));
  options.pb = 0;
  const std::array<lzma_filter, 2> filters{{{LZMA_FILTER_LZMA2, &options}, {LZMA_VLI_UNKNOWN, nullptr}}};
  Bytes out(lzma_block_buffer_bound(content.size()));
  std::size_t length = 0;
  if (lzma_raw_buffer_encode(filters.data(), nullptr, content.data(), content.size(), out.data(), &length,
                             out.size()) != LZMA_OK) {
    throw std::bad_alloc();
  }
  out.resize(length);
  return out;
}

// Most media are compressed already, and a few percent are not worth a slower start.
bool worth_compressing(ByteView file) {
  const std::size_t length = std::min(file.size(), kSampleBytes);
  return compressed(file.subspan((file.size() - length) / 2, length)).size() < length - length / 10;
}

class Writer {
 public:
  void add(const Demo& demo) {
    const Entry entry = add_record(demo);
    index_.entries.push_back(entry);
  }

  [[nodiscard]] Bytes finish() const {
    if (index_.entries.empty()) malformed();
    const Bytes index = RecordWriter::write(index_);
    Bytes out(kMagic.begin(), kMagic.end());
    yariv::put_varint(out, kVersion);
    yariv::put_varint(out, static_cast<std::uint32_t>(index.size()));
    yariv::put_varint(out, static_cast<std::uint32_t>(blocks_.size()));
    append(out, index);
    append(out, blocks_);
    append_word(out, checksum_of(out));
    return out;
  }

 private:
  Entry add_record(const Demo& demo) {
    check_consistent(demo);
    StoredDemo stored{.scene = {.credits = demo.scene.credits,
                                .window = demo.scene.window,
                                .passes = demo.scene.passes,
                                .buffers = demo.scene.buffers,
                                .parameters = demo.scene.parameters}};
    if (demo.show) {
      stored.show = add_show(*demo.show);
    } else if (demo.scene.window.length) {
      stored.length = {*demo.scene.window.length};
    }
    std::size_t media_bytes = 0;
    for (const Media& media : demo.scene.media) {
      stored.media.push_back({{media.kind, media.paths, media.red_only, media.state}});
      for (const Bytes& file : media.files) {
        check_unpacked_size(media_bytes += file.size());
        stored.media.back().blocks.push_back(add_file(file));
      }
    }
    std::vector<Bytes> modules;
    modules.reserve(demo.modules.size());
    std::size_t module_bytes = 0;
    for (const Spirv& module : demo.modules) {
      check_demo_size(module_bytes += bytes_of(module).size());
      modules.push_back(yariv::encode(module, yariv::Strip::yes));
    }
    stored.modules.assign(modules.begin(), modules.end());

    const Bytes record = RecordWriter::write(stored);
    check_demo_size(record.size());
    const std::size_t block = record.size() <= kMostModelledBytes
                                  ? add_block(record, Coder::modelled, encode_modelled(record))
                                  : add_block(record, Coder::lzma2, compressed(record));
    return {demo.scene.credits.title, demo.scene.credits.author, block};
  }

  StoredShow add_show(const Show& show) {
    StoredShow stored{.shuffle = show.shuffle, .first_part = index_.parts.size(), .part_count = show.part_count};
    for (const Clip& clip : show.clips) stored.clips.push_back({clip, clip.transition ? *clip.transition + 1 : 0});
    for (std::size_t part = 0; part < show.part_count; ++part) {
      const std::size_t files_before = file_blocks_.size();
      index_.parts.push_back(add_record(kept_parts_.emplace_back(show.load_part(part))));
      if (file_blocks_.size() == files_before) kept_parts_.pop_back();
    }
    return stored;
  }

  std::size_t add_file(const Bytes& file) {
    const auto [place, is_new] = file_blocks_.try_emplace(text_of(file), index_.blocks.size());
    if (is_new) {
      check_unpacked_size(unpacked_bytes_ + file.size());
      add_block(file, Coder::lzma2, worth_compressing(file) ? ByteView(compressed(file)) : ByteView(file));
    }
    return place->second;
  }

  std::size_t add_block(ByteView content, Coder coder, ByteView coded) {
    check_unpacked_size(unpacked_bytes_ += content.size());
    const bool smaller = coded.size() < content.size();
    const ByteView kept = smaller ? coded : content;
    index_.blocks.push_back(
        {.coder = smaller ? coder : Coder::stored, .stored_bytes = kept.size(), .unpacked_bytes = content.size()});
    append(blocks_, kept);
    return index_.blocks.size() - 1;
  }

  Index index_;
  Bytes blocks_;
  std::size_t unpacked_bytes_ = 0;
  std::unordered_map<std::string_view, std::size_t> file_blocks_;
  std::deque<Demo> kept_parts_;  // whose files those keys are
};

}  // namespace

Bytes write(std::span<const Demo> demos) {
  Writer writer;
  for (const Demo& demo : demos) writer.add(demo);
  return writer.finish();
}

Bytes program_trailer(ByteView bundle) {
  Bytes trailer;
  append_word(trailer, static_cast<std::uint32_t>(bundle.size()));
  append(trailer, bytes_of(kMagic));
  return trailer;
}

}  // namespace fragplay::bundle
