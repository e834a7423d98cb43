#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "demo/demo.h"

// The .fplay container: any number of demos with their media. docs/bundle.md specifies the format.
namespace fragplay::bundle {

// Whether a file starts as a bundle does, or is a standalone program with one at its end.
[[nodiscard]] bool is_bundle(ByteView file);

// Media must be resolved. A show's parts are loaded one by one. Files that several demos share are stored once. Modules
// lose their debug names. Throws an Error that names no file.
[[nodiscard]] Bytes write(std::span<const Demo> demos);

// What follows a bundle that has been appended to a player, so that the player can find it.
[[nodiscard]] Bytes program_trailer(ByteView bundle);

enum class Coder : std::uint8_t { stored, lzma2, modelled };

// A piece that is compressed by itself: one demo's scene and modules, or one media file.
struct Block {
  Coder coder = Coder::stored;
  std::size_t offset = 0;  // in the file
  std::size_t stored_bytes = 0;
  std::size_t unpacked_bytes = 0;
};

// What is known of a demo without decoding it.
struct Entry {
  std::string title, author;
  std::size_t block = 0;
};

struct StoredShow;

// Where one demo's bytes go.
struct Breakdown {
  Demo demo;  // whose media files are left empty
  std::size_t block = 0;
  std::size_t first_part = 0;                          // of a show
  std::vector<std::size_t> yariv_bytes;                // for each pass
  std::vector<std::vector<std::size_t>> media_blocks;  // for each file of each Media
};

// An open bundle. Opening checks the checksum and reads the index; a demo is decoded only when asked for. Any number
// of threads may read at once. Every Error names the file.
class Reader {
 public:
  // `name` is for messages.
  Reader(Bytes file, std::string name);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }  // never empty
  // The scene is checked to be consistent. The modules are not validated. A show shares the file, and may outlive this.
  [[nodiscard]] Demo demo(std::size_t index) const { return with_files(breakdown(index)); }

  [[nodiscard]] int version() const { return version_; }
  [[nodiscard]] std::size_t bundle_bytes() const { return bundle_bytes_; }
  [[nodiscard]] std::size_t file_bytes() const { return file_->size(); }  // more, in a standalone program
  [[nodiscard]] const std::vector<Block>& blocks() const { return blocks_; }
  [[nodiscard]] Breakdown breakdown(std::size_t index) const { return read_record(entries_[index]); }
  // Of all its shows.
  [[nodiscard]] const std::vector<Entry>& parts() const { return parts_; }
  [[nodiscard]] Breakdown breakdown_of_part(std::size_t index) const;

 private:
  void read_index();
  [[nodiscard]] Bytes unpack(std::size_t block) const;
  [[nodiscard]] Breakdown read_record(const Entry& entry) const;
  [[nodiscard]] std::shared_ptr<const Show> show_from(StoredShow& stored) const;
  [[nodiscard]] Demo with_files(Breakdown parts) const;

  std::shared_ptr<const Bytes> file_;
  std::string name_;
  int version_ = 0;
  std::size_t bundle_bytes_ = 0;
  std::vector<Block> blocks_;
  std::vector<Entry> entries_, parts_;
};

}  // namespace fragplay::bundle
