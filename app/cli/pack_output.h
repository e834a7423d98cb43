#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Which files `pack` may write.
namespace fragplay::cli {

enum class Product : std::uint8_t { bundle, header, linux_program, windows_program, page };

// How a header starts.
inline constexpr std::string_view kHeaderMark = "/* A fragplay bundle, written by fragplay pack --header. */\n";

[[nodiscard]] bool is_page_name(const std::string& path);

// Throws UsageError if the extension of `path` belongs to another format, and Error if a file of that name holds
// anything that `pack` did not write.
void check_pack_output(const std::string& path, Product product);

}  // namespace fragplay::cli
