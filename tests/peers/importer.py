#!/usr/bin/python3
"""Opens a run in Blender with our importer, and compares what Cycles sees with our own passes.

    tests/peers/importer.py SCENE FOLDER FRAME...

It needs `scripts/packages.sh benchmark peers`. It prints how far the masks overlap, as the sum of
the lesser over the sum of the greater, and leaves each frame's two pictures side by side.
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
TREES = ("broadleaf", "conifer", "birch", "lone_tree", "sallow", "bush")
BLOCK = 8  # Blades sway in clumps in Blender, so masks are also compared in blocks of pixels.
Floats = NDArray[np.float64]


def overlap(ours: Floats, theirs: Floats, block: int) -> str:
    pair = [mask[:len(mask) // block * block].reshape(len(mask) // block, block, -1, block)
            .mean(axis=(1, 3)) for mask in (ours, theirs)]
    either = np.maximum(*pair).sum()
    return f"{np.minimum(*pair).sum() / either:.1%}" if either > 0 else "none"


def main() -> None:
    scene, folder, frames = sys.argv[1], Path(sys.argv[2]).resolve(), sys.argv[3:]
    outputs: dict[str, object] = {"render": {"size": [640, 360], "quality": "high"}, "wetness": {},
                                  "scene": {}, "wetness_pass": {}, "id_pass": {}}
    outputs |= {name: {"kind": "mask_pass", "of": name}
                for name in ("ground", "water", "objects", "sky")}
    run = [str(PROGRAM), "run", scene, "-o", str(folder), "--frames", ",".join(frames), "--quiet"]
    subprocess.run([*run, f"--set=outputs={json.dumps(outputs)}"], check=True)
    legend = json.loads((folder / "id_pass/id_pass.json").read_text())["foliage"]
    trees = [entry["name"] for entry in legend if entry["name"] in TREES]
    outputs |= {"plant_" + name: {"kind": "mask_pass", "species": name} for name in trees}
    subprocess.run([*run, f"--set=outputs={json.dumps(outputs)}"], check=True)
    subprocess.run(["blender", "--background", "--factory-startup", "--python-exit-code", "1",
                    "--python", HERE.parent.parent / "scripts/seepscape_import.py",
                    "--python", HERE / "importer_scene.py",
                    "--", ",".join(frames), ",".join(trees), folder],
                   check=True, stdout=subprocess.DEVNULL)

    for frame in map(int, frames):
        def ours(name: str) -> Floats:
            return np.asarray(Image.open(folder / f"{name}/{name}_{frame:04}.png")) / 65535

        theirs = np.asarray(Image.open(folder / f"masks_{frame}.png")) / 255
        wet, bare = (np.asarray(Image.open(folder / f"wet_{frame}.png")) / 255).T[:2].swapaxes(1, 2)
        woods = sum((ours("plant_" + name) for name in trees), 0 * wet)
        ground = ours("ground") + ours("water")
        in_both = np.minimum(ground, bare) > 0.9
        masks = {"objects": (ours("objects"), theirs[..., 1]), "trees": (woods, theirs[..., 2]),
                 "ground and grass": (1 - ours("sky") - ours("objects") - woods, theirs[..., 0]),
                 "bare ground": (ground, bare),
                 "wetness where both see it": (in_both * ours("wetness_pass"), in_both * wet)}
        for name, pair in masks.items():
            print(f"frame {frame}, {name}: {overlap(*pair, 1)} by pixel, "
                  f"{overlap(*pair, BLOCK)} by block")
        pictures = [Image.open(folder / name).convert("RGB")
                    for name in (f"render/render_{frame:04}.png", f"cycles_{frame}.png")]
        Image.fromarray(np.hstack(pictures)).save(folder / f"pair_{frame}.png")


if __name__ == "__main__":
    main()
