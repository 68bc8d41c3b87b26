// libspng checks chunks only as it decodes, which would make equal files ten times as slow to
// compare.
#include "compare/png_chunks.h"

#include <fmt/core.h>
#include <libdeflate.h>

#include "core/error.h"
#include "core/text.h"

namespace seep {

std::string checked_png_animation(std::string_view bytes, const Path& path) {
  constexpr std::string_view kSignature = "\x89PNG\r\n\x1a\n";
  constexpr std::size_t kFraming = 12;  // A chunk's length, type and checksum.
  const auto damage = [&](std::string_view cause) {
    return InputError(
        fmt::format("{} is a damaged PNG ({}); export it again", path.string(), cause));
  };
  const auto number_at = [&](std::size_t at) {
    std::uint32_t number = 0;
    for (const char byte : bytes.substr(at, 4)) number = number << 8 | std::uint8_t(byte);
    return number;
  };
  if (!bytes.starts_with(kSignature)) throw damage("its signature is wrong");
  bytes.remove_prefix(kSignature.size());

  std::string animation;
  for (std::string_view type; type != "IEND";) {
    const std::size_t length = number_at(0);
    if (bytes.size() < kFraming + length) throw damage("it has no end");
    const std::string_view chunk = bytes.substr(4, 4 + length);
    type = chunk.substr(0, 4);
    if (libdeflate_crc32(0, chunk.data(), chunk.size()) != number_at(8 + length))
      throw damage(fmt::format("the checksum of {} is wrong", printable(type)));
    if (type == "acTL" || type == "fcTL" || type == "fdAT") animation += chunk;
    bytes.remove_prefix(kFraming + length);
  }
  return animation;
}

}  // namespace seep
