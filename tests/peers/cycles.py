#!/usr/bin/python3
"""Renders one frame in Seepscape and in Blender's Cycles, and compares their light.

    tests/peers/cycles.py [FOLDER]

Both get the same meshes, sky image and sun. It needs `scripts/packages.sh benchmark peers`, and
takes a few minutes. It leaves the two pictures side by side in FOLDER, and fails if our mean
radiance is over 15% from Cycles' in the sun, or 25% in the shade.
"""
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image  # type: ignore

HERE = Path(__file__).resolve().parent
PROGRAM = HERE.parent.parent / "build/seepscape"
Floats = NDArray[np.float64]


def write_sky(path: Path) -> None:
    """A Radiance HDR: blue overhead and pale at the horizon, the same all round."""
    up = np.sin(np.radians(np.linspace(89.3, -89.3, 128))).clip(0)[:, None]
    rows = np.array([0.2, 0.35, 0.75]) + (1 - up) ** 3 * np.array([0.55, 0.5, 0.24])
    rgbe = np.hstack([rows * 256, np.full((128, 1), 128)]).astype(np.uint8)
    path.write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 128 +X 256\n"
                     + np.repeat(rgbe, 256, axis=0).tobytes())


def luminance(rgb: Floats) -> Floats:
    return np.asarray(rgb @ np.array([0.2126, 0.7152, 0.0722]), dtype=np.float64)


def report(pictures: dict[str, Floats]) -> bool:
    """Cycles' own shadows say what is in the sun. A penumbra counts as neither."""
    ours, theirs = luminance(pictures["ours"]), luminance(pictures["cycles"])
    sunless = luminance(pictures["cycles_sky"])
    direct = luminance(pictures["cycles_direct"])
    regions = {"sun": (direct > 0.5 * sunless, 0.15), "shade": (direct < 0.05 * sunless, 0.25)}
    masks = {name: pictures[name][..., 0] > 0.99 for name in ("ground", "objects", "plants")}
    solid = sum(pictures[name][..., 0] for name in masks) > 0.99
    passed = True
    for region, (chosen, tolerance) in regions.items():
        for name, mask in ({"all": solid} | masks).items():
            ratio = ours[chosen & mask].mean() / theirs[chosen & mask].mean()
            print(f"{region:6}{name:8}{(chosen & mask).sum():7} pixels  ours / Cycles {ratio:.3f}")
            passed &= name != "all" or abs(ratio - 1) <= tolerance
    return passed


def main() -> None:
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "out/cycles").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    write_sky(folder / "sky.hdr")
    scene = json.loads((HERE / "cycles.json").read_text())
    (folder / "scene.json").write_text(json.dumps(scene))
    subprocess.run([PROGRAM, "run", folder / "scene.json", "-o", folder, "--quiet"], check=True)
    subprocess.run(["blender", "--background", "--factory-startup", "--python-exit-code", "1",
                    "--python", HERE / "cycles_scene.py", "--", folder],
                   check=True, stdout=subprocess.DEVNULL)
    pictures = dict(np.load(folder / "pictures.npz"))
    pair = np.hstack([pictures["ours"], pictures["cycles"]])
    Image.fromarray((255 * (pair / (pair + 0.5)) ** 0.5).astype(np.uint8)).save(folder / "pair.png")
    sys.exit(0 if report(pictures) else 1)


if __name__ == "__main__":
    main()
