#include "core/color.h"
#include "core/cpu.h"
#include "core/error.h"
#include "core/grid.h"
#include "core/random.h"
#include "core/spelling.h"
#include "core/text.h"
#include "support/support.h"

namespace seep::test {
namespace {

TEST_CASE("hex colours are read in long, short and capital forms") {
  CHECK(to_hex(*parse_color("#44aa44")) == "#44aa44");
  CHECK(to_hex(*parse_color("#4A4")) == "#44aa44");
  for (const char* bad : {"44aa44", "#44aa4", "#44aa4g", "#-4aa44", "#", ""}) {
    CHECK_FALSE(parse_color(bad));
  }
}

TEST_CASE("sRGB 128 is 21.6% of full light") {
  CHECK(to_linear(rgb(0x808080)).g == near(0.21586, 1e-5));
  CHECK(to_hex(from_linear(to_linear(rgb(0x0180fe)))) == "#0180fe");
}

TEST_CASE("random streams are uniform, and forks are independent") {
  Random a = Random(1).fork("a");
  Random b = Random(1).fork("b");
  constexpr int kDraws = 20'000;
  double mean = 0;
  double variance = 0;
  double covariance = 0;
  for (int i = 0; i < kDraws; ++i) {
    const double x = a.uniform() - 0.5;
    mean += x / kDraws;
    variance += x * x / kDraws;
    covariance += x * (b.uniform() - 0.5) / kDraws;
  }
  CHECK(mean == near(0, 0.008));
  CHECK(variance == near(1.0 / 12, 0.002));
  CHECK(covariance == near(0, 0.002));
}

TEST_CASE("a misspelling suggests the nearest word, and nonsense lists them all") {
  const std::vector<std::string> known{"speed", "strength", "direction"};
  CHECK(suggest("strenght", known) == "did you mean \"strength\"?");
  CHECK(suggest("Speed", known) == "did you mean \"speed\"?");
  CHECK(suggest("dir", known) == "did you mean \"direction\"?");
  CHECK(suggest("xyzzy", known) == R"(use "speed", "strength" or "direction")");
}

TEST_CASE("sizes and times read naturally") {
  CHECK(format_bytes(999) == "999 B");
  CHECK(format_bytes(999'900) == "1.0 MB");
  CHECK(format_bytes(31e9) == "31 GB");
  CHECK(format_duration(4.24) == "4.2 s");
  CHECK(format_duration(190) == "3 min 10 s");
  CHECK(format_duration(3900) == "1 h 05 min");
}

TEST_CASE("images round to the nearest level and clamp") {
  Grid<float> values({4, 1});
  values(0, 0) = -1;
  values(1, 0) = 0.499F / 255;
  values(2, 0) = 0.501F / 255;
  values(3, 0) = 2;
  CHECK(to_image(values, 8).bytes == std::vector<std::uint8_t>{0, 0, 1, 255});
  CHECK(to_image(values, 16).sample(2, 0, 0) == 129);
}

TEST_CASE("each SIMD target can be chosen by name") {
  const std::vector<std::string> all = simd_targets();
  REQUIRE(all.back() == "scalar");
  for (const std::string& target : all) {
    const CpuLimit limit(target, 1);
    CHECK(simd_target() == target);
  }
  CHECK(simd_target() == all.front());
  CHECK_THROWS_AS(limit_simd("mmx"), InputError);
}

TEST_CASE("the tightest CPU quota of a control group and those above it counts") {
  const Scratch root;
  root.add("jobs/cpu.max", "250000 100000\n");
  root.add("jobs/one/cpu.max", "max 100000\n");
  root.add("cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  root.add("cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  root.add("cpu/cpu.cfs_quota_us", "-1\n");
  root.add("cpu/cpu.cfs_period_us", "100000\n");
  CHECK(quota_cores("0::/jobs/one\n", root.path()) == 3);
  CHECK(quota_cores("4:memory:/jobs\n2:cpu,cpuacct:/docker/abc\n", root.path()) == 1);
  CHECK_FALSE(quota_cores("0::/other\n2:cpu:/\n", root.path()));
}

TEST_CASE("printable text keeps letters, and spells out controls and stray bytes") {
  CHECK(printable("größe €\n\xff\xc0\x80") == R"(größe €\x0a\xff\xc0\x80)");
}

TEST_CASE("a plane's vertices, taken at the centres of cells, give the plane there") {
  const Grid<float> cells =
      at_cell_centers(make_grid({5, 3}, [](int x, int y) { return float(x + 10 * y); }), {8, 5});
  for (int i = 0; i < 40; ++i) {
    const ivec2 at(i % 8, i / 8);
    REQUIRE(cells[at] == near((at.x + 0.5) / 2 + 4 * (at.y + 0.5), 1e-5));
  }
}

}  // namespace
}  // namespace seep::test
