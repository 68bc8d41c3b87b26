#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace seep {

/// The known word that `word` is most likely a misspelling of, if any is close.
std::optional<std::string> nearest_word(std::string_view word, std::span<const std::string> known);

/// Advice for an unknown word: `did you mean "x"?`, or else `use "a", "b" or "c"`.
std::string suggest(std::string_view word, std::span<const std::string> known);

/// `"a", "b" or "c"`.
std::string quoted_alternatives(std::span<const std::string> words);

}  // namespace seep
