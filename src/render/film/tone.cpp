#include "render/film/tone.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/film/tone.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace seep::HWY_NAMESPACE {
namespace {

/// It has a short toe, is near the identity at mid grey, and only tends to 1, so nothing clips.
HWY_INLINE Floats tone_curve(Floats x) {
  constexpr float kToe = 0.13F;
  constexpr float kShoulder = 0.4F;
  constexpr float kGain = 0.215F;
  return x * (x + splat(kToe)) / (x * (x + splat(kShoulder)) + splat(kGain));
}

/// A curve on each channel alone crushes a leaf's blue and lets its red catch up with its green,
/// which turns it acid. So most of a colour keeps its hue, and pales only as it nears white. This
/// share takes each channel alone, which keeps a low sun golden and not salmon.
constexpr float kByChannel = 0.4F;

/// Ian Taylor's fit, which is within a third of a level.
HWY_INLINE Floats to_srgb(Floats linear) {
  const Floats root = hn::Sqrt(linear);
  const Floats fourth = hn::Sqrt(root);
  const Floats curve = splat(0.662002687F) * root + splat(0.684122060F) * fourth -
                       splat(0.323583601F) * hn::Sqrt(fourth) - splat(0.0225411470F) * linear;
  return hn::IfThenElse(linear < splat(0.0031308F), splat(12.92F) * linear, curve);
}

}  // namespace

/// `count` is a multiple of any vector's length.
void develop_pixels(const float* rgba, int count, ivec2 start, float gain, std::uint32_t* bytes) {
  constexpr dvec2 kPlastic{0.7548777, 0.5698403};  // Roberts's R2 sequence.
  const auto row_phase = float(glm::fract(start.y * kPlastic.y));
  for (int i = 0; i < count; i += int(lanes())) {
    Floats red;
    Floats green;
    Floats blue;
    Floats alpha;
    hn::LoadInterleaved4(FloatTag(), rgba + std::ptrdiff_t(4) * i, red, green, blue, alpha);
    const Floats scale = splat(gain) / hn::Max(alpha, splat(1e-6F));
    for (Floats* channel : {&red, &green, &blue}) {
      *channel = hn::Min(hn::IfThenElseZero(*channel > splat(0), *channel) * scale, splat(1e9F));
    }
    const Floats peak = hn::Max(hn::Max(red, green), hn::Max(blue, splat(1e-12F)));
    const Floats shown = tone_curve(peak);
    Floats paling = shown;  // To the 16th power, so that a red in full sun is not yet pink.
    for (int squaring = 0; squaring < 4; ++squaring) paling = paling * paling;
    const Floats phase =
        (splat(float(start.x + i)) + hn::Iota(FloatTag(), 0)) * splat(float(kPlastic.x)) +
        splat(row_phase);
    const Floats dither = splat(0.98F) * (phase - hn::Floor(phase) - splat(0.5F));
    const auto level = [&](Floats channel) HWY_ATTR {
      const Floats in_hue = shown * lerp(channel / peak, splat(1), paling);
      return splat(255) * to_srgb(lerp(in_hue, tone_curve(channel), splat(kByChannel))) + dither;
    };
    hn::StoreU(hn::Or(hn::Or(to_byte<0>(level(red)), to_byte<1>(level(green))),
                      hn::Or(to_byte<2>(level(blue)), to_byte<3>(splat(255) * alpha))),
               BitsTag(), bytes + i);
  }
}

}  // namespace seep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seep {

HWY_EXPORT(develop_pixels);

void develop_row(std::span<const vec4> radiance, ivec2 start, const Exposure& exposure,
                 Image& picture) {
  constexpr std::size_t kRun = 256;
  std::array<vec4, kRun> padded{};
  std::array<std::uint32_t, kRun> pixels;
  std::uint8_t* to =
      &picture.bytes[picture.row_bytes() * start.y + std::size_t(start.x) * picture.channels];
  const auto gain = float(std::exp2(exposure.stops));
  for (std::size_t first = 0; first < radiance.size(); first += kRun) {
    const std::size_t count = std::min(kRun, radiance.size() - first);
    std::copy_n(&radiance[first], count, padded.begin());
    if (exposure.metering)
      exposure.metering->apply({padded.data(), count}, start + ivec2(first, 0), picture.size);
    HWY_DYNAMIC_DISPATCH(develop_pixels)
    (&padded[0].x, round_up(int(count), kMaxLanes), start + ivec2(first, 0), gain, pixels.data());
    for (const std::uint32_t pixel : std::span(pixels).first(count)) {
      for (int channel = 0; channel < 3; ++channel) *to++ = std::uint8_t(pixel >> (8 * channel));
      if (picture.channels == 4) *to++ = std::uint8_t(pixel >> 24);
    }
  }
}

void develop(const FloatImage& radiance, const Exposure& exposure, Image& picture) {
  for (int y = 0; y < radiance.size.y; ++y)
    develop_row(radiance.rgba_row(y), {0, y}, exposure, picture);
}

}  // namespace seep
#endif
