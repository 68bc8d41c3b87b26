#pragma once

#include <string_view>

#include "compare/numbers.h"

namespace seep {

/// CSV files, cell by cell. Blank lines, line ends and spaces around an unquoted cell do not count.
NumberDifference compare_csv(std::string_view a, std::string_view b);

}  // namespace seep
