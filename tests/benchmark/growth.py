"""What whole runs cost, and how that grows with size. Each function yields a table's rows."""
import random
from functools import partial
from pathlib import Path
from typing import Callable, Iterator

from bench import HERE, PROGRAM, Bench, Cost, numbers_of
from races import python_with

Scene = dict[str, object]


def scattered(shape: str, count: int) -> Scene:
    """Objects with no names, about three metres apart."""
    side = 3 * count ** 0.5
    draw = random.Random(1)
    return {"frames": 1, "terrain": {"size": [side, side]}, "outputs": {"render": {}},
            "objects": [{"shape": shape, "grounded": True,
                         "position": [side * (draw.random() - 0.5) * axis for axis in (1, 0, 1)]}
                        for _ in range(count)]}


FLOOD: Scene = {"water": {"model": "physical", "resolution": 128, "rain": [{}]},
                "outputs": {"hydrograph": {}, "hydrograph_plot": {}}}
SPRING: Scene = {"frames": 30, "water": {"sources": [{}]}, "outputs": {"wetness": {}}}

RAIN: Scene = {"frames": 30, "water": {"rain": [{}]}, "outputs": {"wetness": {}}}
BIRDS: Scene = {"frames": 1, "terrain": {"height": 0}, "wind": {"strength": 0},
                "flocks": [{"count": 2000, "size": 0.5, "altitude": [4, 10], "radius": 50}],
                "outputs": {"flock_mesh": {"format": "glb"}}}
FLIGHT: Scene = {"frames": 2e6, "terrain": {"noise": {"scroll": [0, -0.2]}},
                 "foliage": [{"count": 3e4}], "wind": {"gusts": {}},
                 "outputs": {"render": {"quality": "draft"}}}
HEIGHTS: Scene = {"frames": 1, "terrain": {"resolution": 1025}, "outputs": {"height": {}}}
MEADOW = HERE / "browser/meadow.json"

CHANGES: list[tuple[str, Scene | Path, str, str]] = [
    ("30 to 300 wetness maps", RAIN, "", "--set frames=300"),
    ("100 to 1,000 hydrographs and plots", FLOOD, "--set frames=100", "--set frames=1000"),
    ("1,000 to 10,000 of them", FLOOD, "--set frames=1000", "--set frames=10000"),
    ("512² to 1620² texels", RAIN, "", "--set water.resolution=1620"),
    ("`meadow`, 6 to 60 frames", MEADOW, "--set frames=6", "--set frames=60"),
    ("`meadow`, 100,000 to a million blades", MEADOW, "--set frames=6",
     "--set frames=6 --set foliage.0.count=1e6"),
    ("2,000 to 20,000 birds, as dense", BIRDS, "",
     "--set flocks.0.count=20000 --set flocks.0.radius=158"),
    ("2,000 to 20,000 birds, in one space", BIRDS, "", "--set flocks.0.count=20000"),
    ("Frames 10–19 to 1,000,000–9 of a flight", FLIGHT, "--frames 10-19",
     "--frames 1000000-1000009"),
    ("1025² heights, plain to eroded", HEIGHTS, "", "--set terrain.erosion={}"),
]


def growth_row(title: str, *sides: Callable[[], Cost]) -> list[str]:
    first, second = (min(side(), side(), key=lambda cost: cost.seconds) for side in sides)
    return [title, f"{first.seconds:.2f}", f"{second.seconds:.2f}",
            f"{second.seconds / first.seconds:.1f}×", f"{first.megabytes:.0f}",
            f"{second.megabytes:.0f}"]


def growth(bench: Bench) -> Iterator[list[str]]:
    def check(scene: Scene) -> Cost:
        return bench.cost(PROGRAM, "check", bench.file_of(scene))

    yield ["From one run to another", "First, s", "Second, s", "Ratio", "First, MB", "Second, MB"]
    for title, scene, *sides in CHANGES:
        yield growth_row(title, *(partial(bench.run, scene, *flags.split()) for flags in sides))
    crowds: list[tuple[str, Callable[[Scene], Cost], str, int, Scene]] = [
        ("checked", check, "rock", 1000, SPRING),
        ("beside a spring", bench.run, "rock", 1000, SPRING),
        ("rendered", bench.run, "rock", 1000, {}),
        ("rendered", bench.run, "pot", 1000, {})]
    for title, call, shape, count, keys in crowds:
        yield growth_row(f"{count:,} to {10 * count:,} {shape}s, {title}",
                         *(partial(call, scattered(shape, n) | keys) for n in (count, 10 * count)))


def outflow(bench: Bench) -> Iterator[list[str]]:
    yield ["Outflow of a valley", "Ours", "Landlab's", "Difference"]
    python = python_with("landlab")
    if python is None:
        yield ["Skipped: Landlab is not installed", "", "", ""]
        return
    figures = numbers_of(python, HERE / "landlab_peer.py", PROGRAM, bench.folder)
    for title, ours, theirs in zip(("Peak, m³/s", "Total, m³"), figures[:2], figures[2:]):
        yield [title, f"{ours:.5g}", f"{theirs:.5g}", f"{100 * (ours / theirs - 1):+.2f}%"]
