"""What a program makes of a release's scenes and stored runs: the names and sizes of all files, and
a digest of the values in those that must stay."""
import hashlib
import json
import re
import shutil
import struct
from pathlib import Path

from PIL import Image  # type: ignore

from program import Facts, Program

STORED = Path(__file__).resolve().parent.parent / "stored"
LATER_FRAME = "20"
# Added to every scene, since each shows a result that must stay.
PROBES = {"height": {}, "wetness": {"bits": 16}, "water_depth": {"max_depth": 2}, "ledger": {},
          "hydrograph": {}, "camera": {}, "foliage_table": {}}
# The look of renders and the shapes of plants and birds may improve.
MAY_IMPROVE = re.compile(r"render|_pass|foliage_mesh|flock_mesh|_texture_\d|\.(mtl|svg)$|manifest")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def describe(name: str, file: Path) -> dict[str, object]:
    """Only values count, and not how they are packed or spaced."""
    data = file.read_bytes()
    fact: dict[str, object] = {}
    if file.suffix == ".png":
        with Image.open(file) as image:
            fact["size"] = f"{image.width}x{image.height}x{len(image.getbands())}x{data[24]}"
            data = image.tobytes()
    elif file.suffix == ".exr":
        window = data.partition(b"dataWindow\0box2i\0")[2][4:20]
        fact["size"] = "{2}x{3}".format(*(end + 1 for end in struct.unpack("<4i", window)))
    elif file.suffix == ".csv":
        fact["columns"] = data.partition(b"\n")[0].decode()
    if MAY_IMPROVE.search(name):
        return fact
    if file.suffix == ".json":
        # Each field has a digest of its own, so that a later version may add more.
        record = json.loads(data, parse_int=float, parse_float=lambda text: float(text) + 0.0)
        return {key: digest(repr(value).encode())[:6] for key, value in record.items()}
    return fact | {"values": digest(data)}


def add_files(program: Program, folder: str, facts: Facts) -> None:
    for name, file in program.files(folder).items():
        if file.suffix != ".checkpoint":
            facts[f"{folder}/{name}"] = describe(name, file)


def survey_scene(program: Program, scene: Path) -> Facts:
    """Frame 0 has the scene's own outputs, and a later one has the probes."""
    facts: Facts = {}
    written = json.loads(re.sub(r"//.*", "", scene.read_text()))
    rendered = "render" in written.get("outputs", ["render"])
    draft = ["--set", "outputs.render.quality=draft"] if rendered else []
    program.output("run", scene, "-o", scene.stem, "--frames", "0", *draft)

    probes: dict[str, object] = dict(PROBES)
    if "foliage_table" in written.get("outputs", []):  # A whole biome has too many plants for one.
        del probes["foliage_table"]
    objects = written.get("objects", [])
    copies: dict[str, int] = {}
    for thing in objects:
        shape = thing.get("shape", "box")
        copies[shape] = copies.get(shape, 0) + ("name" not in thing)
        name = thing.get("name", shape if copies[shape] == 1 else f"{shape}_{copies[shape]}")
        probes[f"on_{name}"] = {"kind": "wetness", "object": name, "bits": 16}
    sets = [f"--set=outputs.{name}={json.dumps(keys)}" for name, keys in probes.items()]
    program.output("run", scene, "-o", scene.stem, "--frames", LATER_FRAME, *sets,
                   "--only", ",".join(probes))
    add_files(program, scene.stem, facts)
    return facts


def survey_stored(program: Program, version: int) -> Facts:
    """Each run has a checkpoint of frame 4, and must go on from it."""
    facts: Facts = {}
    for stored in sorted((STORED / str(version)).iterdir()):
        name = f"stored_{stored.name}"
        shutil.copytree(stored, program.folder / name)
        result = program.output("run", f"{name}/scene.json", "-o", f"{name}/run", "--frames", "4-5",
                                "--resume", "--checkpoint-every", "2", "--json").splitlines()[-1]
        facts[f"{name} keeps"] = sum(output["kept"] for output in json.loads(result)["outputs"])
        facts[f"{name} starts again"] = "state_0002.checkpoint" in program.files(
            f"{name}/run/checkpoints")
        add_files(program, f"{name}/run", facts)
    return facts
