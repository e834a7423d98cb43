#include "viewer/source_panel.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "base/path.h"
#include "viewer/widgets.h"

namespace fragplay::viewer {
namespace {

using Watched = debug::PixelTrace::Watched;

constexpr std::size_t kDeepestIndent = 24;
constexpr const char* kGap = "     ";

// Where the line numbers end. The shares of the time come before them, if there are any.
float margin_for(const Findings& findings) { return pixels(findings.line_seconds.empty() ? 34 : 74); }

std::string indent_of(const std::string& text) {
  std::string indent(std::min({text.find_first_not_of(' '), text.size(), kDeepestIndent}), ' ');
  return indent;
}

std::string without_tabs(std::string_view line) {
  std::string text;
  for (const char letter : line) text.append(letter == '\t' ? 4 : 1, letter == '\t' ? ' ' : letter);
  return text;
}

std::string history_of(const Watched& watched) {
  if (watched.count < 2) return {};
  const bool has_all = watched.count == watched.firsts.size();
  return fmt::format("{}\n{}\n", fmt::join(watched.firsts, "\n"), has_all ? "" : "…\n" + watched.last + "\n");
}

}  // namespace

bool SourcePanel::draw(const std::shared_ptr<const Findings>& findings, const Scene& scene, ImVec2 place, ImVec2 size) {
  const float text_width = findings ? std::max(size.x - margin_for(*findings) - pixels(52), pixels(160)) : 0;
  if (text_width != text_width_ || findings != findings_) {
    text_width_ = text_width;
    const bool is_same_place = findings && findings_ && findings_->source == findings->source;
    const bool is_same_pixel = is_same_place && findings_->subject.pixel == findings->subject.pixel;
    rows_.clear();
    are_rows_new_ = true;
    if (findings && findings->trace) {
      lay_out(*findings);
      const debug::PixelTrace& trace = *findings->trace;
      if (!is_same_place) wanted_row_ = rows_.size();  // where mainImage usually is
      if (!is_same_pixel && !trace.findings.empty()) wanted_row_ = row_of_line_[trace.findings.front().line];
    }
    findings_ = findings;
  }

  ImGui::PushStyleColor(ImGuiCol_WindowBg, colour::kBackdrop);
  begin_panel("source", place, {0, 0}, size, ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleColor();
  const float button = ImGui::CalcTextSize("Close").x + 2 * ImGui::GetStyle().FramePadding.x;
  const float left = ImGui::GetCursorPosX(), width = ImGui::GetContentRegionAvail().x;
  ImGui::AlignTextToFramePadding();
  const std::optional<Pixel> pixel = findings ? findings->subject.pixel : std::nullopt;
  text(shortened(
      pixel ? fmt::format("{} at {}, {}", scene.passes[findings->subject.pass].name, pixel->x, pixel->y) : "Tracing…",
      width - button - pixels(8)));
  ImGui::SameLine(left + width - button);
  const bool closes = ImGui::Button("Close");
  if (pixel) draw_summary(*findings);
  if (!rows_.empty()) draw_rows();
  ImGui::End();
  return !closes;
}

void SourcePanel::lay_out(const Findings& findings) {
  row_of_line_.assign(findings.source->lines.size(), 0);
  for (std::size_t file = 0; file < findings.source->files.size(); ++file) add_file(findings, file);
}

void SourcePanel::add_file(const Findings& findings, std::size_t file) {
  const compiler::LinedPass& source = *findings.source;
  const debug::PixelTrace& trace = *findings.trace;
  std::map<std::uint32_t, std::uint32_t> line_of;  // by number
  for (std::uint32_t line = 0; line < source.lines.size(); ++line) {
    if (source.lines[line].file == file) line_of[source.lines[line].number] = line;
  }
  std::map<std::uint32_t, std::vector<const Watched*>> watched_on;
  for (const Watched& watched : trace.watched) watched_on[watched.line].push_back(&watched);
  const double seconds = std::reduce(findings.line_seconds.begin(), findings.line_seconds.end());

  add_rows({Row::Kind::file, Path(source.files[file].name).filename()});
  for (std::uint32_t number = 0; const std::string_view code : debug::lines_of(source.files[file])) {
    Row row{Row::Kind::code, without_tabs(code), ++number};
    const std::uint32_t line = line_of.contains(number) ? line_of[number] : 0;
    const std::vector<const Watched*>& values = watched_on[line];
    row_of_line_[line] = rows_.size();
    if (seconds > 0 && line != 0) row.share = static_cast<float>(findings.line_seconds[line] / seconds);
    if (!values.empty() && std::ranges::none_of(values, &Watched::count)) row.kind = Row::Kind::skipped_code;
    if (std::ranges::contains(trace.findings, line, &debug::PixelTrace::Finding::line))
      row.kind = Row::Kind::faulty_code;
    add_rows(row);

    for (const Watched* watched : values) {
      if (watched->count == 0) continue;
      const std::string words = watched->last + (watched->count > 1 ? fmt::format("  ×{}", watched->count) : "");
      Row& last = rows_.back();
      if (last.kind == Row::Kind::values && ImGui::CalcTextSize((last.text + kGap + words).c_str()).x <= text_width_) {
        last.text += kGap + words;
        last.history += history_of(*watched);
      } else {
        add_rows({.kind = Row::Kind::values, .text = indent_of(row.text) + words, .history = history_of(*watched)});
      }
    }
  }
}

void SourcePanel::add_rows(const Row& whole) {
  std::string indent;
  std::string_view rest = whole.text;
  do {
    const char* end = nullptr;
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), text_width_ - ImGui::CalcTextSize(indent.c_str()).x, 0,
                                    rest.data(), rest.data() + rest.size(), &end);
    std::string_view piece = rest.substr(0, std::max<std::size_t>(end - rest.data(), 1));
    const std::size_t gap = piece.find_last_of(" ,;");
    if (piece.size() < rest.size() && gap != std::string_view::npos && gap > piece.size() / 2)
      piece = piece.substr(0, gap + 1);
    const bool is_first = indent.empty();
    rows_.push_back({whole.kind, indent + std::string(piece), is_first ? whole.number : 0, is_first ? whole.share : 0,
                     whole.history});
    rest.remove_prefix(piece.size());
    if (is_first) indent = indent_of(whole.text) + kGap;
  } while (!rest.empty());
}

void SourcePanel::draw_summary(const Findings& findings) {
  const float width = ImGui::GetContentRegionAvail().x;
  if (!findings.failure.empty()) return text(findings.failure, colour::kErrorText, width);
  if (!findings.trace) {
    return text("This demo holds no source. Open the shader or project that it was made from.", colour::kFaintText,
                width);
  }
  text(findings.trace->outcome(), colour::kAccent, width);
  for (const auto& [line, words] : findings.trace->findings) {
    text(fmt::format("Line {}: {}", findings.source->lines[line].number, words), colour::kErrorText, width);
    if (ImGui::IsItemClicked()) wanted_row_ = row_of_line_[line];
  }
  if (findings.inputs_are_outdated) {
    text("A buffer that this pass read has been drawn again since, so these values may not be the frame's.",
         colour::kFaintText, width);
  }
}

void SourcePanel::draw_rows() {
  ImGui::Separator();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, pixels(1)});
  ImGui::BeginChild("rows");
  const float height = ImGui::GetTextLineHeightWithSpacing();
  // ImGui limits scrolling to the rows of the frame before, so new rows have to wait for the next.
  if (wanted_row_ && !are_rows_new_) {
    ImGui::SetScrollY(static_cast<float>(*wanted_row_) * height - ImGui::GetWindowHeight() / 3);
    wanted_row_.reset();
  }
  are_rows_new_ = false;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows_.size()), height);
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) draw_row(rows_[row]);
  }
  ImGui::EndChild();
  ImGui::PopStyleVar();
}

void SourcePanel::draw_row(const Row& row) const {
  if (row.kind == Row::Kind::file) return text(row.text, colour::kFavourite);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float margin = margin_for(*findings_);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto write_before = [&](float x, const std::string& words, ImU32 tint) {
    list.AddText({corner.x + x - ImGui::CalcTextSize(words.c_str()).x, corner.y}, tint, words.c_str());
  };
  if (row.kind == Row::Kind::faulty_code) {
    list.AddRectFilled(corner, {corner.x + ImGui::GetWindowWidth(), corner.y + ImGui::GetTextLineHeight()},
                       colour::kFaultyLine);
  }
  if (row.number > 0) write_before(margin, std::to_string(row.number), colour::kDimText);
  if (row.share >= 0.005F) write_before(pixels(40), fmt::format("{:.0f}%", 100 * row.share), colour::kFavourite);

  ImGui::SetCursorPosX(margin + pixels(12));
  const bool has_values = row.kind == Row::Kind::values;
  text(row.text, has_values ? colour::kAccent : row.kind == Row::Kind::skipped_code ? colour::kDimText : colour::kText);
  if (row.history.empty() || !ImGui::IsItemHovered()) return;
  ImGui::BeginTooltip();
  text(row.history.substr(0, row.history.find_last_not_of('\n') + 1));
  ImGui::EndTooltip();
}

}  // namespace fragplay::viewer
