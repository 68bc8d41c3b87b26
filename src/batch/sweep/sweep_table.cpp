#include "batch/sweep/sweep_table.h"

#include <fmt/core.h>

#include <set>

#include "batch/file_pattern.h"
#include "core/text.h"
#include "io/text/csv_writer.h"

namespace seep {
namespace {

constexpr std::string_view kFirstColumns = "folder,status,frame,picture,";

/// A number may start with a minus.
std::string cell_of(const Json& value) {
  return value.is_number()
             ? json_line(value)
             : csv_cell(value.is_string() ? value.get<std::string>() : json_line(value));
}

}  // namespace

std::string sweep_table(const SweepIndex& index) {
  std::set<std::string> outputs;
  for (const Variant& variant : index.variants) {
    for (const auto& [name, pattern] : index.outcome_of(variant).files) outputs.insert(name);
  }
  std::string table(kFirstColumns);
  for (const SweepAxis& axis : index.axes) table += csv_cell(axis.key) + ',';
  for (const std::string& name : outputs) table += csv_cell("outputs." + name) + ',';
  table += "error\n";
  for (const Variant& variant : index.variants) {
    const VariantOutcome& outcome = index.outcome_of(variant);
    std::string values;
    for (const Json entry = index.entry_of(variant); const Json& value : entry["values"])
      values += cell_of(value) + ',';
    for (std::size_t row = 0; row < std::max<std::size_t>(outcome.frames.size(), 1); ++row) {
      const bool made = row < outcome.frames.size();
      const auto file_of = [&](const std::string& name) {
        if (!made || !outcome.files.contains(name)) return std::string();
        return csv_cell(
            (variant.folder / FilePattern(outcome.files.at(name)).path_of(outcome.frames[row]))
                .generic_string());
      };
      table += fmt::format("{},{},{},{},{}", csv_cell(variant.folder), outcome.status_name(),
                           made ? std::to_string(outcome.frames[row]) : "", file_of(outcome.shown),
                           values);
      for (const std::string& name : outputs) table += file_of(name) + ',';
      table += csv_cell(outcome.error) + '\n';
    }
  }
  return table;
}

bool may_write_table(const Path& folder) {
  std::error_code missing;
  const Path file = folder / kTableName;
  return !exists(file, missing) ||
         (is_regular_file(file, missing) && read_start(file).starts_with(kFirstColumns));
}

}  // namespace seep
