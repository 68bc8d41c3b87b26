#include "render/film/overlays.h"
#include "support/support.h"

namespace seep::test {
namespace {

TEST_CASE("an overlay lands at its place and size, blends by alpha, turns and shakes") {
  Image red_then_clear({2, 1}, 4);
  red_then_clear.bytes = {255, 0, 0, 255, 0, 255, 0, 0};
  Overlay overlay{std::make_shared<const Image>(red_then_clear), {0.25, 0.5}, 0.4, 0, 0.5};
  const auto pressed = [&](double time) {
    Image picture({100, 100}, 3);
    OverlayStamp(overlay, picture.size).press(picture, time);
    return picture;
  };
  CHECK(pressed(0).sample(5, 40, 0) == 128);
  CHECK(pressed(0).sample(4, 40, 0) + pressed(0).sample(5, 39, 0) + pressed(0).sample(40, 50, 0) +
            pressed(0).sample(25, 50, 1) ==
        0);
  overlay.rotation_degrees = 90;
  CHECK(pressed(0).sample(25, 65, 0) == 128);
  overlay.rotation_degrees = 0;
  overlay.shake.position.amplitude = {0, 0.2, 0};
  const double top = 40 - 20 * shake_noise(0.4);
  CHECK(pressed(0.4).sample(8, int(top), 0) == near(127.5 * (1 - glm::fract(top)), 1));
}

TEST_CASE("an overlay may not end before it starts") {
  CHECK_THAT(errors_of(R"({"overlays": [{"image": ")" SEEPSCAPE_SOURCE
                       R"(/samples/flight.jpg", "start": 2, "end": 1}]})"),
             Contains("swap them"));
}

}  // namespace
}  // namespace seep::test
