#include "core/spelling.h"
#include <fmt/core.h>
#include <algorithm>
#include "core/grid.h"
#include "core/text.h"

namespace seep {
namespace {

/// The fewest insertions, deletions, changes and swaps of neighbours that turn `a` into `b`.
int edit_distance(std::string_view a, std::string_view b) {
  Grid<int> cost(ivec2(a.size() + 1, b.size() + 1));
  for (int j = 0; j < cost.height(); ++j) {
    for (int i = 0; i < cost.width(); ++i) {
      if (i == 0 || j == 0) {
        cost(i, j) = i + j;
        continue;
      }
      cost(i, j) = std::min(
          {cost(i - 1, j) + 1, cost(i, j - 1) + 1, cost(i - 1, j - 1) + int(a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost(i, j) = std::min(cost(i, j), cost(i - 2, j - 2) + 1);
      }
    }
  }
  return cost.values().back();
}

}  // namespace

std::optional<std::string> nearest_word(std::string_view word, std::span<const std::string> known) {
  const std::string typed = lower_case(word.substr(0, 100));
  std::optional<std::string> nearest;
  int least = std::max(1, int(typed.size() + 1) / 3) + 1;
  for (const std::string& candidate : known) {
    const int distance = edit_distance(typed, candidate);
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  if (nearest || typed.size() < 3) return nearest;
  const auto part = std::find_if(known.begin(), known.end(), [&](const std::string& candidate) {
    return candidate.find(typed) != std::string::npos || typed.starts_with(candidate);
  });
  return part == known.end() ? std::nullopt : std::optional(*part);
}

std::string suggest(std::string_view word, std::span<const std::string> known) {
  if (const auto nearest = nearest_word(word, known)) {
    return fmt::format("did you mean \"{}\"?", *nearest);
  }
  return "use " + quoted_alternatives(known);
}

std::string quoted_alternatives(std::span<const std::string> words) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 == words.size() ? " or " : ", ";
    text += '"' + words[i] + '"';
  }
  return text;
}

}  // namespace seep
