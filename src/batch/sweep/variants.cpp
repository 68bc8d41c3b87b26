#include "batch/sweep/variants.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <optional>
#include <set>

#include "core/error.h"
#include "core/random.h"
#include "core/text.h"
#include "io/fs/sha256.h"

namespace seep {
namespace {

std::vector<std::string_view> split_values(std::string_view list) {
  std::vector<std::string_view> values;
  int depth = 0;
  bool quoted = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at < list.size(); ++at) {
    const char letter = list[at];
    if (letter == '"') quoted = !quoted;
    if (quoted) {
      at += letter == '\\' ? 1 : 0;
      continue;
    }
    depth += int(letter == '[' || letter == '{') - int(letter == ']' || letter == '}');
    if (letter != ',' || depth > 0) continue;
    values.push_back(trim(list.substr(start, at - start)));
    start = at + 1;
  }
  values.push_back(trim(list.substr(start)));
  return values;
}

struct NumberRange {
  double first = 0;
  double last = 0;
  double step = 1;
};

/// "FIRST-LAST" or "FIRST-LASTxSTEP", as --frames has them.
std::optional<NumberRange> parse_range(std::string_view text) {
  const auto take = [&](std::string_view separator, double& number) {
    if (!text.starts_with(separator)) return false;
    const auto [end, error] =
        std::from_chars(text.data() + separator.size(), text.data() + text.size(), number);
    text.remove_prefix(end - text.data());
    return error == std::errc() && std::isfinite(number);
  };
  NumberRange range;
  const bool whole =
      take("", range.first) && take("-", range.last) && (text.empty() || take("x", range.step));
  return whole && text.empty() ? std::optional(range) : std::nullopt;
}

void add_range(NumberRange range, std::vector<std::string>& values) {
  if (range.step <= 0 || range.last < range.first)
    throw InputError("a range must rise, by a step above 0");
  const double steps = std::floor((range.last - range.first) / range.step + 1e-9);
  if (steps == 0 && range.last > range.first)
    throw InputError("the step is longer than the range; give one, as in 0.1-0.5x0.2");
  if (steps + double(values.size()) >= kMostVariants) {
    throw InputError(
        fmt::format("that is {:.0f} values, and a sweep takes at most {}; lengthen the step",
                    steps + 1, kMostVariants));
  }
  for (int i = 0; i <= steps; ++i) {
    const double value = range.first + i * range.step;
    // Rounding gives 0.3 for 0.1 + 0.2, and 0 for what is left of -0.3 + 3 · 0.1.
    values.push_back(fmt::format("{:.12g}", std::abs(value) < 1e-9 * range.step ? 0 : value));
  }
}

std::string folder_for(const std::vector<std::string>& assignments) {
  constexpr std::size_t kLongest = 120;
  const std::string plain = fmt::format("{}", fmt::join(assignments, ","));
  std::string name = plain.substr(0, kLongest);
  const auto unsafe = [](unsigned char c) {
    return std::isalnum(c) == 0 && std::string_view("=,._-").find(char(c)) == std::string::npos;
  };
  std::replace_if(name.begin(), name.end(), unsafe, '_');
  if (name[0] == '.' || name[0] == '-') name[0] = '_';
  return name == plain ? name : fmt::format("{}-{:.8}", name, Sha256().add(plain).hex());
}

/// "LOW..HIGH".
std::optional<Interval> parse_span(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) return std::nullopt;
  const std::optional<double> low = parse_number<double>(trim(text.substr(0, dots)));
  const std::optional<double> high = parse_number<double>(trim(text.substr(dots + 2)));
  if (!low || !high) return std::nullopt;
  if (!(*low <= *high && *high - *low < 1e15))
    throw InputError("a range must rise; put its lower end first");
  return Interval{*low, *high};
}

/// `share` is from 0 to under 1.
std::string value_at(const SweepAxis& axis, double share, int count) {
  if (!axis.range) return axis.values[std::size_t(share * double(axis.values.size()))];
  const Interval range = *axis.range;
  if (axis.is_whole)
    return fmt::format("{:.0f}",
                       std::ceil(range.low) +
                           std::floor(share * (std::floor(range.high) - std::ceil(range.low) + 1)));
  const int decimals = std::clamp(
      int(std::ceil(std::log10(1000.0 * count / std::max(range.length(), 1e-15)))), 0, 17);
  const double value = *parse_number<double>(fmt::format("{:.{}f}", range.at(share), decimals));
  return fmt::format("{}", std::clamp(value, range.low, range.high) + 0.0);
}

std::vector<Variant> sampled_variants(const std::vector<SweepAxis>& axes, Sample sample) {
  std::vector<Variant> variants(sample.count);
  for (const SweepAxis& axis : axes) {
    Random random = Random(sample.seed).fork(lower_case(axis.key));
    std::vector<int> parts(sample.count);
    std::iota(parts.begin(), parts.end(), 0);
    for (int i = 0; i < sample.count; ++i) {
      std::swap(parts[i], parts[i + int(random.uniform() * (sample.count - i))]);
      const double within = axis.range ? random.uniform(0.001, 0.999) : 0.5;
      variants[i].assignments.push_back(
          axis.key + "=" + value_at(axis, (parts[i] + within) / sample.count, sample.count));
      variants[i].folder = fmt::format("sample_{:05}", i);
    }
  }
  return variants;
}

}  // namespace

SweepAxis parse_axis(std::string_view text) try {
  const std::size_t equals = text.find('=');
  SweepAxis axis{std::string(trim(text.substr(0, equals))), {}};
  if (equals == std::string::npos || axis.key.empty()) {
    throw InputError("write a key, = and its values, as in --vary seed=1,2,3 or --vary seed=1-3");
  }
  for (const std::string_view value : split_values(text.substr(equals + 1))) {
    if (value.empty()) throw InputError("a value is empty; remove the comma, or add the value");
    if (const auto span = parse_span(value)) {
      if (value != trim(text.substr(equals + 1)))
        throw InputError("a range with .. stands alone; take out the other values");
      axis.range = span;
    } else if (const auto range = parse_range(value)) {
      add_range(*range, axis.values);
    } else {
      axis.values.emplace_back(value);
    }
  }
  return axis;
} catch (const InputError& error) {
  throw InputError(fmt::format("--vary {}: {}", printable(text), error.what()));
}

std::vector<Variant> variants_of(const std::vector<SweepAxis>& axes, std::optional<Sample> sample) {
  double count = 1;
  for (const SweepAxis& axis : axes) {
    count *= double(axis.values.size());
    if (std::ranges::count(axes, axis.key, &SweepAxis::key) > 1) {
      throw InputError(
          fmt::format("--vary {} is given twice; join its values with commas", axis.key));
    }
    std::set<std::string_view> seen;  // In a sample, a value that is repeated is drawn more often.
    for (const std::string& value : axis.values) {
      if (!sample && !seen.insert(value).second)
        throw InputError(fmt::format("--vary {}: {} comes twice; remove one", printable(axis.key),
                                     printable(value)));
    }
    if (axis.range && !sample) {
      throw InputError(
          fmt::format("--vary {0}={1}..{2} is a range to draw from; add --sample N, or give a "
                      "step, as in {1}-{2}x{3:g}",
                      axis.key, axis.range->low, axis.range->high, axis.range->length() / 4));
    }
  }
  if (sample) return sampled_variants(axes, *sample);
  if (count > kMostVariants) {
    throw InputError(
        fmt::format("--vary: that is {:.0f} variants, and a sweep takes at most {}; vary less",
                    count, kMostVariants));
  }
  std::vector<Variant> variants(static_cast<std::size_t>(count));
  for (std::size_t i = 0; i < variants.size(); ++i) {
    std::size_t stride = variants.size();
    for (const SweepAxis& axis : axes) {
      stride /= axis.values.size();
      variants[i].assignments.push_back(axis.key + "=" +
                                        axis.values[i / stride % axis.values.size()]);
    }
    variants[i].folder = folder_for(variants[i].assignments);
  }
  return variants;
}

}  // namespace seep
