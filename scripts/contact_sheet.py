#!/usr/bin/python3
"""Shows a scene from twelve cameras drawn from a seed: on foot, at treetop height, and in the air.

    scripts/contact_sheet.py SCENE SHEET.png [--seed N] [--width PIXELS] [--frames DIR] [--set ...]

It needs python3-pil. It runs the seepscape on the PATH, or else the one built here. The same
seed gives the same cameras.
"""
import argparse
import json
import math
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image  # type: ignore

BUILT = Path(__file__).resolve().parent.parent / "build/seepscape"
COLUMNS = 4
EYE_HEIGHT = 1.7
PITCHES = (math.radians(-14), math.radians(15))  # At a fov of 50°, the horizon stays in view.
AHEAD = 100


def seepscape(*words: str) -> str:
    ended = subprocess.run([shutil.which("seepscape") or BUILT, *words],
                           stdout=subprocess.PIPE, text=True)
    if ended.returncode != 0:
        sys.exit(ended.returncode)
    return ended.stdout


def draw_keys(seed: int, origin: list[float], size: list[float], tallest: float,
              fps: float) -> list[dict[str, object]]:
    """Heights are above the ground. A camera looks at a point as high as itself, or lower."""
    draw = random.Random(seed)
    side = max(size)
    treetop = max(1.15 * tallest, side / 100)
    rows = [(min(EYE_HEIGHT, side / 20), 1.0), (treetop, 0.45), (max(4 * treetop, side / 8), 0.0)]
    keys: list[dict[str, object]] = []
    for height, aim in rows:
        for _ in range(COLUMNS):
            x, z = (low + span * draw.uniform(0.1, 0.9) for low, span in zip(origin, size))
            y = height * draw.uniform(1, 1.1 if aim == 1 else 1.6)
            heading = draw.uniform(0, 2 * math.pi)
            reach = y * (55 if aim == 1 else draw.uniform(2.5, 6))
            keys.append({"time": len(keys) / fps, "position": [x, y, z],
                         "look_at": [x + reach * math.cos(heading), aim * y,
                                     z + reach * math.sin(heading)]})
    return keys


def held_up(key: dict[str, object], camera: Path) -> dict[str, object]:
    """The key where the camera came to stand, tipped no further than a person would tip it."""
    seen = json.loads(camera.read_text(encoding="utf-8"))
    x, y, z = seen["position"]
    back_x, back_y, back_z, _ = seen["view_matrix"][2]
    pitch = min(max(-math.asin(back_y), PITCHES[0]), PITCHES[1])
    reach = AHEAD / math.hypot(back_x, back_z)
    return {**key, "position": [x, y, z],
            "look_at": [x - reach * back_x, y + AHEAD * math.tan(pitch), z - reach * back_z]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scene")
    parser.add_argument("sheet", type=Path)
    parser.add_argument("--seed", type=int, default=1, help="of the cameras")
    parser.add_argument("--width", type=int, default=640, help="of each picture")
    parser.add_argument("--frames", help="a folder to keep, with render/ and camera/ in it")
    parser.add_argument("--set", action="append", default=[], help="as for `seepscape run`")
    asked = parser.parse_args()
    if asked.sheet.suffix not in (".png", ".jpg"):
        parser.error("the sheet's name must end in .png or .jpg")

    size = (asked.width, asked.width * 9 // 16)
    outputs = json.dumps({"render": {"size": size}, "camera": {}})
    flags = [f"--set={change}" for change in [*asked.set, "camera=null", f"outputs={outputs}"]]
    facts = json.loads(seepscape("check", asked.scene, "--json", *flags).splitlines()[-1])
    keys = draw_keys(asked.seed, facts["terrain"]["origin"], facts["terrain"]["size"],
                     facts["tallest_plant"], facts["fps"])
    camera = {"keep_clear": True, "fov": 50, "easing": "hold"}
    sheet = Image.new("RGB", (COLUMNS * size[0], len(keys) // COLUMNS * size[1]))
    with tempfile.TemporaryDirectory() as scratch:
        run = ["run", asked.scene, "--quiet", *flags, f"--set=frames={len(keys)}"]
        scouted = Path(scratch) / "scouted"
        seepscape(*run, "-o", str(scouted), "--only=camera",
                  f"--set=camera={json.dumps({**camera, 'grounded': True, 'keys': keys})}")
        keys = [held_up(key, scouted / f"camera/camera_{number:04}.json")
                for number, key in enumerate(keys)]
        folder = asked.frames or f"{scratch}/frames"
        seepscape(*run, "-o", folder, f"--set=camera={json.dumps({**camera, 'keys': keys})}")
        for number in range(len(keys)):
            with Image.open(Path(folder) / f"render/render_{number:04}.png") as picture:
                sheet.paste(picture, (number % COLUMNS * size[0], number // COLUMNS * size[1]))
    sheet.save(asked.sheet)


if __name__ == "__main__":
    main()
