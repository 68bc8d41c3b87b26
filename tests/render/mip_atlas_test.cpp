#include "render/passes/mip_atlas.h"

#include "core/color.h"
#include "support/studio.h"

namespace seep::test {
namespace {

TEST_CASE("a mottled texture gives as much light from afar as from close by, holes and all") {
  constexpr int kDark = 100;
  constexpr int kPale = 200;
  const bool holed = GENERATE(false, true);
  Grid<Texel> level = make_grid(ivec2(4), [&](int x, int y) {
    const int grey = x % 2 == 0 ? kDark : kPale;
    return holed && y == 0 ? Texel(0) : Texel(grey, grey, grey, 255);
  });
  while (level.width() > 1) level = next_level(level, Mixing::light);

  const auto light_of = [](float grey) { return to_linear({vec3(grey / 255)}).g; };
  const vec4 mean(level(0, 0));
  CHECK(mean.a == near(holed ? 191 : 255, 1));
  // The mean of the stored values is 13% darker.
  CHECK(light_of(255 * mean.g / mean.a) == near((light_of(kDark) + light_of(kPale)) / 2, 0.015));
}

}  // namespace
}  // namespace seep::test
