#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cpu/interpreter.h"

namespace fragplay::cpu {

// An interpreter that says what it does, in terms of its own bytecode.
class TracingInterpreter final : public Interpreter {
 public:
  using Print = std::function<void(const std::string& lines)>;

  TracingInterpreter(const Options& options, Print print) : Interpreter(options), print_(std::move(print)) {}

  // From now on, a draw only prints its program's listing.
  void list() { lists_ = true; }
  // From now on, a draw first prints each value that it computes for this pixel.
  void trace(Pixel pixel) { traced_ = pixel; }

  void draw(const Draw& draw) override;

 private:
  void print_trace(const Draw& draw, Pixel pixel);

  Print print_;
  bool lists_ = false;
  std::optional<Pixel> traced_;
};

}  // namespace fragplay::cpu
