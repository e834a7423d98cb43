#include <algorithm>
#include <new>

#include "base/error.h"
#include "bundle/coder.h"
#include "bundle/demo_model.h"
#include "bundle/layout.h"
#include "yariv/yariv.h"

namespace fragplay::bundle {
namespace {

[[noreturn]] void cut_short() { throw Error("", "is cut short", "copy or download the bundle again"); }

[[noreturn]] void altered() {
  throw Error("", "is damaged: its checksum does not match", "copy or download the bundle again");
}

std::uint32_t word_at(ByteView bytes) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data(), sizeof word);
  return word;
}

// The file itself, or the bundle at the end of a program. Empty if there is none.
ByteView find_bundle(ByteView file) {
  if (text_of(file).starts_with(kMagic)) return file;
  if (file.size() < kTrailerBytes || !text_of(file).ends_with(kMagic)) return {};
  const ByteView program = file.first(file.size() - kTrailerBytes);
  const ByteView bundle = program.last(std::min<std::size_t>(word_at(file.last(kTrailerBytes)), program.size()));
  return text_of(bundle).starts_with(kMagic) ? bundle : ByteView();
}

}  // namespace

bool is_bundle(ByteView file) { return !find_bundle(file).empty(); }

Reader::Reader(Bytes file, std::string name)
    : file_(std::make_shared<const Bytes>(std::move(file))), name_(std::move(name)) {
  try {
    read_index();
  } catch (const Error& error) {
    throw error.in_file(name_);
  }
}

void Reader::read_index() {
  const ByteView bundle = find_bundle(*file_);
  if (bundle.empty()) throw Error("", "is not a fragplay bundle", "`fragplay pack` makes one");
  bundle_bytes_ = bundle.size();

  yariv::ByteReader<cut_short> in(bundle.subspan(kMagic.size()));
  const std::uint32_t version = in.varint();
  // Every version ends with this checksum, so that damage is not taken for a later format.
  const bool intact = checksum_of(bundle.first(bundle.size() - kChecksumBytes)) == word_at(bundle.last(kChecksumBytes));
  if (intact && version != kVersion) needs_later_release();
  version_ = static_cast<int>(version);
  const std::uint32_t index_bytes = in.varint();
  const std::uint32_t block_bytes = in.varint();
  const ByteView record = in.bytes(index_bytes);
  ByteReader blocks(in.bytes(block_bytes));
  in.bytes(kChecksumBytes);
  if (!intact) altered();

  Index index;
  RecordReader::read(record, index);
  std::size_t unpacked_bytes = 0;
  for (Block& block : index.blocks) {
    block.offset = static_cast<std::size_t>(blocks.bytes(block.stored_bytes).data() - file_->data());
    check_unpacked_size(unpacked_bytes += block.unpacked_bytes);
  }
  Bytes is_taken(index.blocks.size());  // Demos that shared a block would get round the limit.
  for (const std::vector<Entry>* const list : {&index.entries, &index.parts}) {
    for (const Entry& entry : *list) {
      if (entry.block >= index.blocks.size() || is_taken[entry.block] != 0) malformed();
      is_taken[entry.block] = 1;
      check_demo_size(index.blocks[entry.block].unpacked_bytes);
    }
  }
  if (index.entries.empty() || blocks.left() != 0 || in.left() != 0) malformed();
  blocks_ = std::move(index.blocks);
  entries_ = std::move(index.entries);
  parts_ = std::move(index.parts);
}

Bytes Reader::unpack(std::size_t block) const {
  const auto [coder, offset, stored_bytes, unpacked_bytes] = blocks_[block];
  const ByteView stored = ByteView(*file_).subspan(offset, stored_bytes);
  if (coder == Coder::stored) {
    if (stored_bytes != unpacked_bytes) malformed();
    return {stored.begin(), stored.end()};
  }
  if (coder == Coder::modelled) return decode_modelled(stored, unpacked_bytes);
  lzma_options_lzma options{.dict_size = dictionary_bytes(unpacked_bytes)};
  const std::array<lzma_filter, 2> filters{{{LZMA_FILTER_LZMA2, &options}, {LZMA_VLI_UNKNOWN, nullptr}}};
  Bytes content(unpacked_bytes);
  std::size_t taken = 0, given = 0;
  const lzma_ret result = lzma_raw_buffer_decode(filters.data(), nullptr, stored.data(), &taken, stored.size(),
                                                 content.data(), &given, content.size());
  if (result == LZMA_MEM_ERROR) throw std::bad_alloc();
  if (result != LZMA_OK || taken != stored.size() || given != content.size()) malformed();
  return content;
}

Demo Reader::with_files(Breakdown parts) const try {
  for (std::size_t input = 0; input < parts.media_blocks.size(); ++input) {
    std::ranges::transform(parts.media_blocks[input], parts.demo.scene.media[input].files.begin(),
                           [this](std::size_t block) { return unpack(block); });
  }
  return std::move(parts.demo);
} catch (const Error& error) {
  throw error.in_file(name_);
}

Breakdown Reader::breakdown_of_part(std::size_t index) const {
  Breakdown part = read_record(parts_[index]);
  if (part.demo.show) throw Error(name_, "has a show within a show", "pack it again from its sources");
  return part;
}

std::shared_ptr<const Show> Reader::show_from(StoredShow& stored) const {
  if (stored.first_part > parts_.size() || stored.part_count > parts_.size() - stored.first_part) malformed();
  Show show{
      .clips = std::vector<Clip>(stored.clips.size()), .shuffle = stored.shuffle, .part_count = stored.part_count};
  for (std::size_t index = 0; index < show.clips.size(); ++index) {
    auto& [clip, transition] = stored.clips[index];
    if (transition > 0) clip.transition = transition - 1;
    show.clips[index] = std::move(clip);
  }
  show.load_part = [reader = *this, first = stored.first_part](std::size_t part) {
    return reader.with_files(reader.breakdown_of_part(first + part));
  };
  return std::make_shared<const Show>(std::move(show));
}

Breakdown Reader::read_record(const Entry& entry) const try {
  const Bytes record = unpack(entry.block);
  StoredDemo stored;
  RecordReader::read(record, stored);

  Breakdown result{.demo = {std::move(stored.scene)}, .block = entry.block};
  Scene& scene = result.demo.scene;
  scene.credits.title = entry.title;
  scene.credits.author = entry.author;
  if (stored.length) scene.window.length = stored.length->seconds;
  if (stored.show) {
    result.demo.show = show_from(*stored.show);
    result.first_part = stored.show->first_part;
    scene.window.length = result.demo.show->length();
  }
  std::size_t media_bytes = 0;
  for (StoredMedia& input : stored.media) {
    for (const std::size_t block : input.blocks) {
      if (block >= blocks_.size() || blocks_[block].coder == Coder::modelled) malformed();
      check_unpacked_size(media_bytes += blocks_[block].unpacked_bytes);
    }
    input.media.files.resize(input.blocks.size());
    scene.media.push_back(std::move(input.media));
    result.media_blocks.push_back(std::move(input.blocks));
  }
  std::size_t module_bytes = 0;
  for (const ByteView module : stored.modules) {
    result.demo.modules.push_back(yariv::decode(module));
    check_demo_size(module_bytes += bytes_of(result.demo.modules.back()).size());
    result.yariv_bytes.push_back(module.size());
  }
  check_consistent(result.demo);
  return result;
} catch (const Error& error) {
  throw error.in_file(name_);
}

}  // namespace fragplay::bundle
