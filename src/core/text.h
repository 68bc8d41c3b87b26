#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace seep {

/// ASCII letters in lower case, whatever the locale.
std::string lower_case(std::string_view text);

/// Whether two names differ only in the case of ASCII letters.
inline bool same_name(std::string_view a, std::string_view b) {
  return a.size() == b.size() && (a == b || lower_case(a) == lower_case(b));
}

/// Whether a name is the chosen one. With no choice, every name is.
inline bool is_chosen(std::string_view name, std::string_view choice) {
  return choice.empty() || same_name(name, choice);
}

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Lines may end in CR alone, as on old Macs. Otherwise a CR is left at the end of its line.
inline char line_end_of(std::string_view text) {
  return text.find('\n') == std::string_view::npos ? '\r' : '\n';
}
inline std::vector<std::string_view> split_lines(std::string_view text) {
  return split(text, line_end_of(text));
}

/// The number that all of a text spells, in any locale. It may start with a plus.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// The text without white space at either end.
std::string_view trim(std::string_view text);

/// The text without a leading UTF-8 byte order mark.
std::string_view without_bom(std::string_view text);

/// The text with each control character, and each byte that is not UTF-8, written as \xNN.
std::string printable(std::string_view text);

/// A user's text in quotes, on one line, and cut short if it is long.
std::string in_quotes(std::string_view text);

/// "1 frame", "2 frames".
std::string counted(std::size_t count, std::string_view noun);

/// "12 kB", "3.4 MB".
std::string format_bytes(double bytes);

/// "4.2 s", "3 min 10 s", "1 h 05 min".
std::string format_duration(double seconds);

}  // namespace seep
