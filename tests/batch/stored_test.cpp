#include "support/support.h"

namespace seep::test {
namespace {

// The folders in tests/stored/ are what users of a release have. Add to them, and never change one.
// tests/release/ checks every byte that the runs of a release go on to.
TEST_CASE("a scene, a manifest and a checkpoint of each version are resumed") {
  const Scratch folder;
  const std::string model = GENERATE("1/texel", "1/physical", "2/texel");
  std::filesystem::copy(SEEPSCAPE_SOURCE "/tests/stored/" + model, folder.path(),
                        std::filesystem::copy_options::recursive);
  const Outcome resumed = shell(
      folder, "seepscape run scene.json -o run --frames 4-5 --resume --checkpoint-every 2 --json");
  REQUIRE(resumed.code == 0);
  CHECK(events_in(resumed.out).back().find("outputs")->items.at(0).find("kept")->number == 1);
  CHECK_FALSE(exists(folder / "run/checkpoints/state_0002.checkpoint"));  // It did not start again.

  const Node ledger = read_json(folder / "run/ledger/ledger_0005.json");
  CHECK(ledger.find("added")->number == Approx(0.003 * 5 / 30));
  CHECK(ledger.find("stored")->number + ledger.find("evaporated")->number ==
        Approx(0.003 * 5 / 30));
  // A build with other optimisations may differ by a float's last bit: a part in 10^7.
  CHECK(shell(folder,
              "seepscape run scene.json -o whole --frames 4-5 && seepscape diff run whole "
              "--epsilon 1e-10")
            .code == 0);
}

}  // namespace
}  // namespace seep::test
