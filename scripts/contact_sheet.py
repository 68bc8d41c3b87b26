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
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image  # type: ignore

BUILT = Path(__file__).resolve().parent.parent / "build/seepscape"
COLUMNS = 4
EYE_HEIGHT = 1.7
AHEAD = 100
PLACES = 4
HIGHEST_PITCH = math.radians(15)
UNDER_SKYLINE = math.radians(15)  # At a fov of 50°, that leaves some sky.
OVER_SKYLINE = math.radians(1)  # And that leaves about half for the land.
HIGHEST_SKYLINE = math.radians(22)
LEVEL = (math.radians(-2), math.radians(8))
SURVEY = 48  # In pixels.
SURVEYED_SIDES = 20
MOST_HIDDEN = 0.4
MOST_OVERGROWN = 0.5
UNDER_EYE = (math.radians(-15), math.radians(5))
CROWNS_WITHIN = 60  # In metres.
FAR_BEFORE = 0.4  # Of the way to the land. Herbs that stand on that are further.
MIDDLE = 0.6  # Of a survey's width.


def seepscape(*words: str) -> str:
    """A run's warnings show only if it fails, since most are of cameras that are being tried."""
    ended = subprocess.run([shutil.which("seepscape") or BUILT, *words], stdout=subprocess.PIPE,
                           stderr=subprocess.PIPE if words[0] == "run" else None, text=True)
    if ended.returncode != 0:
        sys.stderr.write(ended.stderr or "")
        sys.exit(ended.returncode)
    return ended.stdout


Key = tuple[list[float], list[float]]  # A position, and the point that it looks at.


def draw_keys(seed: int, origin: list[float], size: list[float], tallest: float) -> list[Key]:
    """For each camera, some places at one height above the ground, all facing one way."""
    draw = random.Random(seed)
    side = max(size)
    treetop = max(1.15 * tallest, side / 100)
    rows = [(min(EYE_HEIGHT, side / 20), 1.0), (treetop, 0.45), (max(4 * treetop, side / 8), 0.0)]
    keys = []
    for height, aim in rows:
        for quarter in draw.sample(range(COLUMNS), COLUMNS):
            y = height * draw.uniform(1, 1.1 if aim == 1 else 1.6)
            heading = (quarter + draw.random()) * 2 * math.pi / COLUMNS
            reach = y * (55 if aim == 1 else draw.uniform(2.5, 6))
            for _ in range(PLACES):
                x, z = (low + span * draw.uniform(0.1, 0.9) for low, span in zip(origin, size))
                keys.append(([x, y, z], [x + reach * math.cos(heading), aim * y,
                                         z + reach * math.sin(heading)]))
    return keys


def depths_in(path: Path) -> list[tuple[float, float]]:
    """The middle of a level, square depth pass that is a right angle wide.

    Each pixel is how high it looks, in radians, and its depth as a share of white.
    """
    with Image.open(path) as image:
        return [(math.atan(1 - (2 * (number // SURVEY) + 1) / SURVEY), value / 0xFFFF)
                for number, value in enumerate(image.getdata())
                if abs(2 * (number % SURVEY + 0.5) / SURVEY - 1) < MIDDLE]


def is_afloat(water: Path) -> bool:
    """Whether a level mask pass that is a right angle wide has water at the middle of its foot."""
    with Image.open(water) as mask:
        return bool(mask.getpixel((SURVEY // 2, SURVEY - 1)) > 0xFFFF // 2)


class Stand:
    """Where a camera came to stand, and what it sees of the land from there."""

    def __init__(self, camera: Path) -> None:
        seen = json.loads(camera.read_text(encoding="utf-8"))
        self.position: list[float] = seen["position"]
        self.back: list[float] = seen["view_matrix"][2]
        self.skyline = 0.0  # How high the land ahead rises, in radians.
        self.walled = 0.0  # Above 0 if that is too high to frame, or the view is hidden.
        self.afloat = False

    def key(self, pitch: float) -> Key:
        x, y, z = self.position
        reach = AHEAD / math.hypot(self.back[0], self.back[2])
        return self.position, [x - reach * self.back[0], y + AHEAD * math.tan(pitch),
                               z - reach * self.back[2]]

    def survey(self, bare: Path, grown: Path, height: float, side: float) -> None:
        """Reads depth passes without plants and with them. It is `height` over the ground."""
        white = SURVEYED_SIDES * side
        land = depths_in(bare)
        self.skyline = max((rise for rise, depth in land if depth < 1), default=0.0)
        hidden = statistics.mean(depth * white < max(8 * height, side / 60)
                                 for rise, depth in land if LEVEL[0] < rise < LEVEL[1])
        overgrown = statistics.mean(
            depth < min(CROWNS_WITHIN / white, FAR_BEFORE * behind)
            for (rise, behind), (_, depth) in zip(land, depths_in(grown))
            if UNDER_EYE[0] < rise < UNDER_EYE[1])
        self.walled = (max(self.skyline / HIGHEST_SKYLINE - 1, 0) + max(hidden - MOST_HIDDEN, 0) +
                       max(overgrown - MOST_OVERGROWN, 0))

    def held_up(self) -> Key:
        """Tipped as a person would tip it, to take in the skyline."""
        pitch = max(-math.asin(self.back[1]), self.skyline - UNDER_SKYLINE)
        return self.key(min(pitch, self.skyline + OVER_SKYLINE, HIGHEST_PITCH))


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
    side = max(facts["terrain"]["size"])

    def run(folder: Path, keys: list[Key], camera: dict[str, object], *more: str) -> None:
        timed = [{"time": number / facts["fps"], "position": position, "look_at": look_at}
                 for number, (position, look_at) in enumerate(keys)]
        camera = {"fov": 50, "easing": "hold", "keys": timed} | camera
        seepscape("run", asked.scene, "--quiet", "-o", str(folder), *flags, *more,
                  f"--set=frames={len(keys)}", f"--set=camera={json.dumps(camera)}")

    print("finding twelve views", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        scouted = Path(scratch) / "scouted"
        keys = draw_keys(asked.seed, facts["terrain"]["origin"], facts["terrain"]["size"],
                         facts["tallest_plant"])
        run(scouted, keys, {"grounded": True, "keep_clear": True}, "--only=camera")
        stands = [Stand(camera) for camera in sorted(scouted.glob("camera/*.json"))]
        depths = {"size": SURVEY, "format": "png", "range": [0, SURVEYED_SIDES * side]}
        water = {"size": SURVEY, "of": "water"}
        surveys = []
        for name in ("bare", "grown"):
            changes = ["--set=foliage=[]"] if name == "bare" else []
            passes = {"depth_pass": depths} | ({"mask_pass": water} if name == "bare" else {})
            run(Path(scratch) / name, [stand.key(0) for stand in stands], {"fov": 90}, *changes,
                "--set=outputs=null", f"--set=outputs={json.dumps(passes)}")
            surveys.append(sorted(Path(scratch).glob(f"{name}/depth_pass/*.png")))
        for stand, (position, _), bare, grown in zip(stands, keys, *surveys):
            stand.survey(bare, grown, position[1], side)
        masks = sorted(Path(scratch).glob("bare/mask_pass/*.png"))
        for stand, mask in zip(stands[:COLUMNS * PLACES], masks):
            stand.afloat = is_afloat(mask)
        keys = [min(stands[first:first + PLACES],
                    key=lambda stand: (stand.walled, stand.afloat)).held_up()
                for first in range(0, len(stands), PLACES)]

        folder = Path(asked.frames or f"{scratch}/frames")
        print(f"drawing them into {asked.frames or asked.sheet}", flush=True)
        run(folder, keys, {"keep_clear": True})
        sheet = Image.new("RGB", (COLUMNS * size[0], len(keys) // COLUMNS * size[1]))
        for number in range(len(keys)):
            with Image.open(folder / f"render/render_{number:04}.png") as picture:
                sheet.paste(picture, (number % COLUMNS * size[0], number // COLUMNS * size[1]))
    sheet.save(asked.sheet)
    print(f"wrote {asked.sheet}")


if __name__ == "__main__":
    main()
