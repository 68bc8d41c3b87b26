#pragma once

#include <map>

#include "batch/sweep/variants.h"
#include "io/fs/file.h"
#include "io/text/json_writer.h"

namespace seep {

struct VariantOutcome {
  enum class Status { pending, done, failed };

  Status status = Status::pending;
  std::string picture;  ///< Its last picture, from the sweep's folder, if it has one.
  std::string error;
  std::vector<int> frames;
  std::map<std::string, std::string> files;  ///< Each output's pattern, by its name.
  std::string shown;                         ///< The name of the one that `picture` is of.

  [[nodiscard]] std::string_view status_name() const;
};

/// A sweep's index.json, its table and its contact sheets.
struct SweepIndex {
  Path folder;
  std::string id;  ///< Tells this sweep's outcomes from those of another scene.
  std::vector<SweepAxis> axes;
  std::vector<Variant> variants;
  bool is_sample = false;
  std::map<std::string, VariantOutcome> outcomes;  ///< By variant's folder.

  [[nodiscard]] const VariantOutcome& outcome_of(const Variant& variant) const;
  /// A variant as a JSON object, with its values and its outcome.
  [[nodiscard]] Json entry_of(const Variant& variant) const;

  /// Writes the index, with what other shards have recorded of the variants that this did not run.
  void write() const;
  /// Writes the contact sheets too, and returns the paths of all.
  [[nodiscard]] std::vector<Path> write_with_sheets() const;
  /// Whether a file in the sweep's folder could be one of the sheets.
  static bool is_sheet(const std::string& name);
};

}  // namespace seep
