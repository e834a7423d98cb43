#pragma once

#include <string>

// What differs between Linux and Windows.
namespace fragplay::player {

// Where the running program's own file is.
[[nodiscard]] std::string own_path();

// Call it first: a Windows program that opens no console must ask for the one that it was started from.
void connect_terminal();

// Says why the player stops: on standard error, or in a box where nobody would see that.
void report_failure(const std::string& message);

}  // namespace fragplay::player
