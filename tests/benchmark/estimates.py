"""What `check` says that a run will take, beside what it does take."""
import json
from pathlib import Path
from typing import Iterator

from bench import PROGRAM, ROOT, Bench, output_of
from growth import Scene, scattered

PASSES: Scene = {"render": {"size": [3840, 2160]}, "depth_pass": {}, "normal_pass": {},
                 "motion_pass": {}, "wetness_pass": {}, "mask_pass": {}}
CASES: list[tuple[str, Scene]] = [
    ("4K with five passes", {"frames": 2, "terrain": {}, "outputs": PASSES}),
    ("2,049² GLB with `max_error`",
     {"frames": 1, "terrain": {"resolution": 2049},
      "outputs": {"terrain_mesh": {"format": "glb", "max_error": 0.05}}}),
    ("4,097² terrain, rendered",
     {"frames": 1, "terrain": {"resolution": 4097}, "outputs": {"render": {}}}),
    ("2,100 rocks, rendered", scattered("rock", 2100) | {"frames": 2}),
    ("2,100 rocks and a spring, mapped",
     scattered("rock", 2100) | {"frames": 30, "water": {"sources": [{}]},
                                "outputs": {"wetness": {}}}),
    ("100 rocks in rain, rendered",
     scattered("rock", 100) | {"frames": 4, "water": {"rain": [{}]}}),
    ("200,000 conifers, rendered",
     {"frames": 1, "terrain": {"size": [3000, 3000]},
      "foliage": [{"plant": "conifer", "count": 2e5}], "outputs": {"render": {}}}),
    ("50,000 birds, rendered",
     {"frames": 4, "terrain": {}, "flocks": [{"count": 5e4, "preroll": 1}],
      "outputs": {"render": {}}}),
]


def estimates(bench: Bench) -> Iterator[list[str]]:
    yield ["Run", "Peak, MB", "Estimate / peak", "Time, s", "Estimate / time"]
    runs: list[tuple[str, Path | Scene, list[str]]] = [
        (f"`{scene.stem}`", scene, ["--frames", "0-11"])
        for scene in sorted((ROOT / "configs").glob("*.json"))]
    for title, scene, flags in runs + [(title, scene, []) for title, scene in CASES]:
        cost = bench.run(scene, *flags)
        lines = output_of(PROGRAM, "check", bench.file_of(scene), "--json", *flags).splitlines()
        said = json.loads(lines[-1])
        yield [title, f"{cost.megabytes:.0f}", f"{said['memory_bytes'] / 1e6 / cost.megabytes:.2f}",
               f"{cost.seconds:.1f}", f"{said['run_seconds'] / cost.seconds:.1f}"]
