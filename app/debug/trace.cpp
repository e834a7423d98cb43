#include "debug/trace.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "debug/fault_tracker.h"
#include "debug/notes.h"
#include "debug/value_text.h"
#include "spirv/passes/specialise.h"

namespace fragplay::debug {
namespace {

constexpr std::size_t kFirstsKept = 12;

bool is_nan(float number) { return std::isnan(number); }
bool is_infinite(float number) { return std::isinf(number); }

class Tracer {
 public:
  Tracer(const Spirv& module, const std::vector<Note>& notes, const ValueObserver& observer)
      : module_(module),
        notes_(notes),
        observer_(observer),
        records_(notes.size()),
        nans_(module_, is_nan),
        infinities_(module_, is_infinite) {}

  void take(std::uint32_t number, const std::array<std::uint32_t, 4>& values) {
    const Note& note = notes_[number];
    const std::size_t wanted = std::min(note.scalars - scalars_.size(), values.size());
    scalars_.insert(scalars_.end(), values.begin(), values.begin() + wanted);
    if (scalars_.size() < note.scalars) return;
    // A helper of our own has no lines, and what goes wrong in it is put down to its caller.
    if (note.line > compiler::LinedPass::kNoLine) line_ = note.line;
    if (note.kind == Note::Kind::shown) {
      record(note, records_[number]);
    } else {
      track(note);
    }
    scalars_.clear();
  }

  void report(PixelTrace& trace) const {
    for (std::size_t number = 0; number < notes_.size(); ++number) {
      const Note& note = notes_[number];
      const Record& record = records_[number];
      if (note.kind != Note::Kind::shown) continue;
      trace.watched.push_back(
          {note.line, record.count, record.count > 0 ? text_of(note, record.last) : "", record.firsts});
    }
    const Vec4 colour = trace.colour.value_or(Vec4{});
    const auto nan = std::ranges::any_of(colour, is_nan) ? nans_.of_output() : nullptr;
    const auto infinity = std::ranges::any_of(colour, is_infinite) ? infinities_.of_output() : nullptr;
    const auto add = [&](const Origin& origin, std::string_view what) {
      trace.findings.push_back({origin.line, fmt::format("{} arises from {}", what, origin.operation)});
    };
    if (nan) add(*nan, "the colour's NaN");
    if (infinity) add(*infinity, "the colour's infinity");
    if (nans_.first() != nan && nans_.first())
      add(*nans_.first(), nan ? "an earlier NaN" : "a NaN that the colour does not have");
  }

 private:
  struct Record {
    std::size_t count = 0;
    spirv::Words last;
    std::vector<std::string> firsts;
  };

  void record(const Note& note, Record& record) {
    if (++record.count <= kFirstsKept) record.firsts.push_back(text_of(note, scalars_));
    record.last = scalars_;
    if (observer_) observer_(note.line, text_of(note, scalars_));
  }

  void track(const Note& note) {
    const spirv::Instruction& in = module_.code()[note.place];
    for (FaultTracker* const tracker : {&nans_, &infinities_}) {
      if (note.kind == Note::Kind::call) {
        tracker->enter(in);
      } else {
        tracker->step(in, scalars_, line_);
      }
    }
  }

  [[nodiscard]] std::string text_of(const Note& note, spirv::WordSpan scalars) const {
    std::string name = note.name.front();
    for (std::size_t piece = 1; piece < note.name.size(); ++piece) {
      name += std::to_string(static_cast<std::int32_t>(scalars[piece - 1])) + note.name[piece];
    }
    return name + " = " + value_text(module_, note.type, scalars.subspan(note.name.size() - 1));
  }

  const spirv::Index module_;
  const std::vector<Note>& notes_;
  const ValueObserver& observer_;
  std::vector<Record> records_;  // for each note
  FaultTracker nans_, infinities_;
  spirv::Words scalars_;  // of the note that is arriving
  std::uint32_t line_ = compiler::LinedPass::kNoLine;
};

}  // namespace

std::string PixelTrace::outcome() const {
  if (!has_ended) return fmt::format("still running after {} million steps", limits::kTracedSteps / 1'000'000);
  return colour ? floats_text(*colour) : "discarded";
}

PixelTrace trace_pixel(const compiler::LinedPass& pass, const CapturedDraw& draw, Pixel pixel,
                       const ReplayOptions& options, const ValueObserver& observer) {
  NotedModule noted = add_notes(pass.module);
  spirv::switch_on(noted.module, kKeepsAlphaId);
  Replay replay(draw, noted.module, LonePixel::kLayout.format, LonePixel::kLayout.size, options);
  const LonePixel lone(pixel);
  lone.prepare(replay.interpreter, *replay.draw.target, replay.uniforms);

  Tracer tracer(pass.module, noted.notes, observer);
  PixelTrace trace;
  trace.has_ended = replay.interpreter.watch_notes(replay.draw, lone.in_quad(), limits::kTracedSteps,
                                                   std::bind_front(&Tracer::take, &tracer));
  if (trace.has_ended) trace.colour = lone.colour(replay.interpreter, *replay.draw.target);
  tracer.report(trace);
  return trace;
}

std::string place_of(const compiler::LinedPass& pass, std::uint32_t line) {
  const auto [file, number] = pass.lines[line];
  return number == 0 ? "outside the code" : fmt::format("{}:{}", pass.files[file].name, number);
}

}  // namespace fragplay::debug
