"""Sets runoff beside Landlab's OverlandFlow, for its results and for its speed.

    landlab_peer.py PROGRAM FOLDER    prints our peak and total outflow from a valley, and Landlab's
    landlab_peer.py                   prints Landlab's million cell steps a second
"""
import csv
import json
import pathlib
import subprocess
import sys
import time
from typing import Any

import numpy
from landlab import RasterModelGrid  # type: ignore
from landlab.components import OverlandFlow, SoilInfiltrationGreenAmpt  # type: ignore

COLUMNS, ROWS, CELL = 60, 80, 10.0
RAIN_MM_PER_HOUR, RAIN_SECONDS, SECONDS = 50, 1800, 7200


def valley(x: Any, z: Any) -> Any:
    """Heights from 0 to 10 m of a winding valley that falls towards z = 0."""
    return 0.005 * z + 0.01 * numpy.hypot(x - 300 - 40 * numpy.sin(z / 130), 20)


def valley_grid(columns: int, rows: int) -> Any:
    grid = RasterModelGrid((rows + 2, columns + 2), xy_spacing=CELL, xy_of_lower_left=(-5, -5))
    grid.add_field("topographic__elevation", valley(grid.x_of_node, grid.y_of_node), at="node")
    grid.add_full("surface_water__depth", 1e-8, at="node")
    grid.set_closed_boundaries_at_grid_edges(True, True, True, False)
    return grid


def their_outflow() -> list[float]:
    """The mean m³/s in each minute."""
    grid = valley_grid(COLUMNS, ROWS)
    flow = OverlandFlow(grid, mannings_n=0.03, h_init=1e-7, steep_slopes=True)
    outlets = grid.links_at_node[grid.nodes_at_bottom_edge[1:-1], 1]
    minutes = [0.0] * (SECONDS // 60)
    for second in range(SECONDS):
        flow.rainfall_intensity = RAIN_MM_PER_HOUR / 3.6e6 * (second < RAIN_SECONDS)
        flow.overland_flow(dt=1.0)
        minutes[second // 60] -= grid.at_link["surface_water__discharge"][outlets].sum() * CELL / 60
    return minutes


def our_outflow(program: str, folder: pathlib.Path) -> list[float]:
    x, z = numpy.meshgrid(CELL * numpy.arange(COLUMNS + 1), CELL * numpy.arange(ROWS + 1))
    (folder / "valley.r16").write_bytes(numpy.rint(valley(x, z) * 6553.5).astype("<u2").tobytes())
    frames = SECONDS // 60
    scene = {
        "fps": 1, "frames": frames + 1,
        "terrain": {"heightmap": "valley.r16", "raw_size": [COLUMNS + 1, ROWS + 1],
                    "size": [COLUMNS * CELL, ROWS * CELL], "height": [0, 10]},
        "water": {"model": "physical", "resolution": [COLUMNS, ROWS], "time_scale": 60,
                  "soil": "rock", "evaporation_mm_per_hour": 0,
                  "edges": {"x_min": "closed", "x_max": "closed", "z_max": "closed"},
                  "rain": [{"mm_per_hour": RAIN_MM_PER_HOUR, "end": RAIN_SECONDS / 60}]},
        "outputs": {"hydrograph": {"path": "flow_#.csv"}}}
    (folder / "valley.json").write_text(json.dumps(scene))
    subprocess.run([program, "run", folder / "valley.json", "-o", folder / "valley", "--quiet",
                    "--frames", str(frames)], check=True)
    with open(folder / "valley" / f"flow_{frames}.csv") as file:
        return [float(row["outflow"]) for row in csv.DictReader(file)][1:]


def their_speed() -> float:
    """The time in numpy.unique is left out: it is most of the total, and not part of the method."""
    side, steps = 512, 30
    grid = valley_grid(side, side)
    grid.at_node["surface_water__depth"][:] = 0.01
    grid.add_full("soil_water_infiltration__depth", 0.001, at="node")
    flow = OverlandFlow(grid, rainfall_intensity=1e-5, steep_slopes=True)
    soil = SoilInfiltrationGreenAmpt(grid, hydraulic_conductivity=1e-6)
    flow.overland_flow(dt=1.0)
    left_out = 0.0
    unique = numpy.unique

    def timed_unique(*values: Any, **options: Any) -> Any:
        nonlocal left_out
        before = time.perf_counter()
        result = unique(*values, **options)
        left_out += time.perf_counter() - before
        return result

    for name, module in list(sys.modules.items()):  # NumPy's set functions call it too.
        if name.startswith(("numpy", "landlab")) and vars(module).get("unique") is unique:
            setattr(module, "unique", timed_unique)
    start = time.perf_counter()
    for _ in range(steps):
        flow.overland_flow(dt=1.0)
        soil.run_one_step(1.0)
    return 1e-6 * side * side * steps / (time.perf_counter() - start - left_out)


if len(sys.argv) == 1:
    print(their_speed())
else:
    ours, theirs = our_outflow(sys.argv[1], pathlib.Path(sys.argv[2])), their_outflow()
    print(max(ours), 60 * sum(ours), max(theirs), 60 * sum(theirs))
