#include "viewer/time_slider.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "viewer/widgets.h"

namespace fragplay::viewer {

Transport::Passage TimeSlider::span_at(double seconds) const {
  const Demo& demo = *player_.status().demo;
  const WindowDefaults& window = demo.scene.window;
  const double length = window.length.value_or(song_.seconds());
  // Without a length, the slider grows a minute at a time.
  if (length == 0) return {0, 60 * std::max(std::ceil(seconds / 60), 1.0)};
  const bool goes_round = demo.show ? window.loop : !window.length;
  const double start = goes_round ? length * std::floor(std::max(seconds, 0.0) / length) : 0;
  return {start, start + length};
}

std::vector<float> TimeSlider::marks() const {
  const Demo& demo = *player_.status().demo;
  std::vector<float> places;
  if (!demo.show) return places;
  RunningOrder order(demo);
  const std::int64_t first = order.at(span_.start).number;
  for (std::int64_t later = 1; later < std::ssize(demo.show->clips); ++later) {
    places.push_back(
        static_cast<float>((order.numbered(first + later)->start - span_.start) / (span_.end - span_.start)));
  }
  return places;
}

void TimeSlider::draw(float width) {
  Transport& transport = player_.transport();
  const double seconds = transport.seconds();
  if (!ImGui::IsAnyItemActive()) span_ = span_at(seconds);
  // A show's time starts again with each round, but iTime runs on through a song.
  const double shown = player_.status().demo->show ? seconds - span_.start : seconds;
  const float label_width = pixels(62);
  const float start = ImGui::GetCursorPosX();
  const std::string label = fmt::format("{:.{}f} s", shown, std::abs(shown) < 100 ? 2 : shown < 1000 ? 1 : 0);
  ImGui::SetCursorPosX(start + label_width - ImGui::CalcTextSize(label.c_str()).x - pixels(4));
  ImGui::AlignTextToFramePadding();
  text(label);
  ImGui::SameLine(start + label_width);

  const double length = span_.end - span_.start;
  const auto place_of = [&](double time) { return static_cast<float>((time - span_.start) / length); };
  Track track{.knob = place_of(seconds), .marks = marks()};
  if (const auto loop = transport.loop()) track.band = {place_of(loop->start), place_of(loop->end)};
  if (const std::optional<float> place = scrubber("time", track, width - label_width)) {
    // Its very end would be the start of the next round.
    drag(span_.start + std::min(*place * length, length - 2 * kTimeMargin), ImGui::IsItemActivated());
  }
  ImGui::SameLine();
}

void TimeSlider::drag(double to, bool begins) {
  if (begins) loop_anchor_ = ImGui::GetIO().KeyShift ? std::optional(to) : std::nullopt;
  if (loop_anchor_) return set_loop(*loop_anchor_, to);
  Transport& transport = player_.transport();
  if (const auto loop = transport.loop(); loop && to >= loop->end) transport.set_loop({});
  transport.seek(to);
}

void TimeSlider::set_loop(double one_end, double other_end) {
  constexpr double kShortest = 0.01;
  const auto [start, end] = std::minmax(one_end, other_end);
  player_.transport().set_loop(end - start < kShortest ? std::nullopt : std::optional(Transport::Passage{start, end}));
}

void TimeSlider::toggle_loop() {
  if (!player_.status().demo) return;
  Transport& transport = player_.transport();
  if (transport.loop()) return transport.set_loop({});
  const Slot& slot = player_.status().slot;
  const Transport::Passage span = span_at(transport.seconds());
  set_loop(std::max(slot.start, span.start), std::min(slot.end, span.end));
}

void TimeSlider::start_loop_here() {
  if (!player_.status().demo) return;
  const double now = player_.transport().seconds();
  set_loop(now, player_.transport().loop().value_or(span_at(now)).end);
}

void TimeSlider::end_loop_here() {
  if (!player_.status().demo) return;
  const double now = player_.transport().seconds();
  set_loop(player_.transport().loop().value_or(span_at(now)).start, now);
}

}  // namespace fragplay::viewer
