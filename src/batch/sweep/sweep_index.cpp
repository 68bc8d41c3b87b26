#include "batch/sweep/sweep_index.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "batch/file_pattern.h"
#include "batch/own_json.h"
#include "batch/sweep/contact_sheet.h"
#include "batch/sweep/sweep_table.h"
#include "core/error.h"
#include "io/image/png_writer.h"
#include "scene/json/json.h"

namespace seep {
namespace {

constexpr std::array<std::string_view, 3> kStatusNames{"pending", "done", "failed"};

constexpr std::string_view kFirstSheet = "contact_sheet.png";
constexpr std::string_view kLaterSheets = "contact_sheet_#.png";

Json value_json(std::string_view written) {
  try {
    return to_json(parse_json(written, {}));
  } catch (const InputError&) {
    return written;
  }
}

void add_recorded(SweepIndex& index) {
  const std::optional<Node> root = kIndexFormat.read(index.folder);
  if (!root || root->member_or_self("id").text != index.id) return;
  for (const Node& entry : root->member_or_self("variants").items) {
    const auto* status = std::ranges::find(kStatusNames, entry.member_or_self("status").text);
    if (status == kStatusNames.end()) continue;
    VariantOutcome outcome{VariantOutcome::Status(status - kStatusNames.begin()),
                           entry.member_or_self("picture").text,
                           entry.member_or_self("error").text};
    if (entry.has("frames") && entry.has("outputs")) {
      for (const Node& frame : entry.find("frames")->items)
        outcome.frames.push_back(int(std::clamp(frame.number, 0.0, 1e9)));
      for (const Node& output : entry.find("outputs")->items)
        outcome.files[output.key] = output.text;
      outcome.shown = entry.member_or_self("picture_of").text;
    }
    index.outcomes.try_emplace(entry.member_or_self("folder").text, std::move(outcome));
  }
}

/// A row holds the last axis if it can, so that columns line up.
std::vector<Path> write_sheets(const SweepIndex& index) {
  constexpr std::size_t kMostColumns = 8;
  constexpr std::size_t kRowsOnASheet = 16;
  std::vector<SheetCell> cells;
  for (const Variant& variant : index.variants) {
    const VariantOutcome& outcome = index.outcome_of(variant);
    cells.push_back({outcome.picture.empty() ? "" : index.folder / outcome.picture,
                     std::string(outcome.status_name()), variant.assignments});
  }
  std::size_t columns = index.axes.back().values.size();
  if (index.is_sample || columns > kMostColumns || columns == 1 ||
      (index.axes.size() == 1 && columns > 4)) {
    columns = std::min(std::size_t(std::ceil(std::sqrt(cells.size()))), kMostColumns);
  }
  std::vector<Path> files;
  for (std::span<const SheetCell> rest = cells; !rest.empty();) {
    const std::size_t count = std::min(rest.size(), columns * kRowsOnASheet);
    files.push_back(
        index.folder /
        (files.empty() ? kFirstSheet : FilePattern(kLaterSheets).path_of(int(files.size() + 1))));
    write_file(files.back(), encode_png(draw_contact_sheet(rest.first(count), int(columns))));
    rest = rest.subspan(count);
  }
  return files;
}

/// The folder must be locked. Returns what was written.
SweepIndex write_merged(SweepIndex index) {
  add_recorded(index);
  Json root = kIndexFormat.header();
  root["id"] = index.id;
  for (const Variant& variant : index.variants) root["variants"].push_back(index.entry_of(variant));
  write_file(index.folder / kIndexFormat.file_name, json_file(root));
  if (may_write_table(index.folder)) write_file(index.folder / kTableName, sweep_table(index));
  return index;
}

}  // namespace

std::string_view VariantOutcome::status_name() const {
  return kStatusNames[std::size_t(status)];
}

const VariantOutcome& SweepIndex::outcome_of(const Variant& variant) const {
  static const VariantOutcome pending;
  const auto found = outcomes.find(variant.folder);
  return found == outcomes.end() ? pending : found->second;
}

Json SweepIndex::entry_of(const Variant& variant) const {
  Json values;
  for (std::size_t i = 0; i < axes.size(); ++i)
    values[axes[i].key] = value_json(variant.assignments[i].substr(axes[i].key.size() + 1));
  const VariantOutcome& outcome = outcome_of(variant);
  Json entry{{"folder", variant.folder}, {"values", values}, {"status", outcome.status_name()}};
  if (!outcome.picture.empty()) entry["picture"] = outcome.picture;
  if (!outcome.error.empty()) entry["error"] = outcome.error;
  if (!outcome.shown.empty()) entry["picture_of"] = outcome.shown;
  if (!outcome.files.empty())
    entry.update({{"frames", outcome.frames}, {"outputs", outcome.files}});
  return entry;
}

void SweepIndex::write() const {
  const FolderLock lock(folder);
  write_merged(*this);
}

std::vector<Path> SweepIndex::write_with_sheets() const {
  const FolderLock lock(folder);
  std::vector<Path> files = write_sheets(write_merged(*this));
  if (may_write_table(folder)) files.insert(files.begin(), folder / kTableName);
  files.insert(files.begin(), folder / kIndexFormat.file_name);
  return files;
}

bool SweepIndex::is_sheet(const std::string& name) {
  return name == kFirstSheet || FilePattern(kLaterSheets).matches(name);
}

}  // namespace seep
