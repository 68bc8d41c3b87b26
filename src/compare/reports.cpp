#include "compare/reports.h"

#include <fmt/format.h>

#include <algorithm>

#include "compare/html_report.h"
#include "core/text.h"

namespace seep {
namespace {

constexpr int kReportVersion = 1;

std::size_t failures_in(std::span<const Verdict> verdicts) {
  return std::ranges::count(verdicts, false, &Verdict::passes);
}

std::vector<std::pair<std::string_view, std::size_t>> status_counts(
    std::span<const Verdict> verdicts) {
  std::vector<std::pair<std::string_view, std::size_t>> counts;
  for (int i = 0; i <= int(Verdict::Status::unreadable); ++i) {
    const Verdict example{.status = Verdict::Status(i)};
    counts.emplace_back(example.status_name(),
                        std::ranges::count(verdicts, example.status, &Verdict::status));
  }
  return counts;
}

std::string json_report(std::span<const Verdict> verdicts) {
  Json report{{"format", "seepscape-diff"}, {"version", kReportVersion}};
  report.update(count_fields(verdicts));
  for (const Verdict& verdict : verdicts) report["files"].push_back(verdict_fields(verdict));
  return json_file(report);
}

/// Some CI servers show only the message, and others only the body.
std::string junit_failure(const Verdict& verdict) {
  return fmt::format(R"(      <failure type="{0}" message="{1}">{0}: {1}
baseline: {2}
new: {3}</failure>
)",
                     verdict.status_name(), markup_text(verdict.reason),
                     markup_text(verdict.files.baseline.string()),
                     markup_text(verdict.files.candidate.string()));
}

std::string junit_report(std::span<const Verdict> verdicts) {
  std::string xml = fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="seepscape diff" tests="{}" failures="{}" errors="0">
)",
                                verdicts.size(), failures_in(verdicts));
  for (const Verdict& verdict : verdicts) {
    xml += fmt::format(R"(    <testcase classname="seepscape.diff" name="{}")",
                       markup_text(verdict.files.name));
    xml += verdict.passes() ? "/>\n" : ">\n" + junit_failure(verdict) + "    </testcase>\n";
  }
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace

std::string summary_of(std::span<const Verdict> verdicts) {
  const std::size_t failures = failures_in(verdicts);
  const auto counts = status_counts(verdicts);
  const std::string files = counted(verdicts.size(), "file");
  if (failures == 0) {
    const std::size_t close = counts[std::size_t(Verdict::Status::close)].second;
    return fmt::format("{} match{}{}", files, verdicts.size() == 1 ? "es" : "",
                       close > 0 ? fmt::format(", {} within the tolerance", close) : "");
  }
  std::vector<std::string> parts;
  for (const auto& [name, count] :
       std::span(counts).subspan(std::size_t(Verdict::Status::different))) {
    if (count > 0) parts.push_back(fmt::format("{} {}", count, name));
  }
  return fmt::format("{} of {} fail{}: {}", failures, files, failures == 1 ? "s" : "",
                     fmt::join(parts, ", "));
}

Json verdict_fields(const Verdict& verdict) {
  Json fields{{"name", verdict.files.name}, {"status", verdict.status_name()}};
  if (!verdict.reason.empty()) fields["reason"] = verdict.reason;
  if (const auto& metrics = verdict.metrics) {
    fields["share"] = json_number(metrics->share);
    fields["largest"] = json_number(metrics->largest_levels);
    fields["psnr"] = json_number(metrics->psnr);
    if (metrics->ssim) fields["ssim"] = json_number(*metrics->ssim);
    if (metrics->flip) fields["flip"] = json_number(*metrics->flip);
  }
  if (verdict.largest_gap) fields["largest"] = json_number(*verdict.largest_gap);
  if (!verdict.heat_map.empty()) fields["heat_map"] = verdict.heat_map;
  return fields;
}

Json count_fields(std::span<const Verdict> verdicts) {
  Json counts;
  for (const auto& [name, count] : status_counts(verdicts)) counts[std::string(name)] = count;
  return {{"compared", verdicts.size()}, {"failed", failures_in(verdicts)}, {"counts", counts}};
}

std::string markup_text(std::string_view text) {
  std::string safe;
  for (const char letter : printable(text)) {
    safe += std::string_view("&<>\"'").find(letter) == std::string::npos
                ? std::string(1, letter)
                : fmt::format("&#{};", int(letter));
  }
  return safe;
}

void write_reports(const Path& folder, std::span<const Verdict> verdicts) {
  write_file(folder / "report.json", json_report(verdicts));
  write_file(folder / "junit.xml", junit_report(verdicts));
  write_html_report(folder, verdicts);
}

}  // namespace seep
