#pragma once

#include <cstdint>
#include <cstdio>
#include <ctime>
#include <span>
#include <string>

#include "base/bytes.h"

// The calls on the running program and its machine that differ between systems.
namespace fragplay::system {

// Where the program's own file can be read.
[[nodiscard]] std::string own_path();
[[nodiscard]] int process_id();

// The cores that this process may run on.
[[nodiscard]] int usable_cores();
[[nodiscard]] std::uint64_t physical_memory_bytes();
[[nodiscard]] std::tm local_time(std::time_t time);

// Call it first: a Windows program that opens no console must ask for the one that it was started from.
void connect_terminal();
[[nodiscard]] bool is_terminal(std::FILE* stream);
// Says why the program stops: on standard error, or in a box where nobody would see that.
void report_failure(const std::string& message);

// Makes standard output ready for much binary data.
void prepare_raw_output();
// Writes the pieces there, in order and whole. False, with errno set, on failure.
[[nodiscard]] bool write_raw_output(std::span<const ByteView> pieces);

// From here on, the first interrupt or request to end only makes interrupted() true, and a write past the limit on a
// file's size fails as on a full disk.
void catch_interrupts();
[[nodiscard]] bool interrupted();

// The process will end without the exit handlers that libraries have registered so far.
void skip_exit_handlers();

}  // namespace fragplay::system
