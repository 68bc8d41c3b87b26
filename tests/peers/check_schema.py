"""Checks that a schema is valid, accepts the given scenes and those of the given pages, and refuses
wrong ones."""

import json
import re
import sys
from pathlib import Path

from jsonschema import Draft7Validator  # type: ignore

RIGHT: list[object] = [
    {},
    {"outputs": {"small": {"kind": "render", "size": 64}, "height": {"kind": "normal", "bits": 8}}},
    {"extends": "a.json", "loop": None, "camera": {"orbit": None, "projection": None}},
    {"extends": "a.json", "outputs": {"stages": None, "old": None, "small": {"size": 9}}},
]
WRONG: list[object] = [
    {"wind": {"strenght": 1}},
    {"fps": "fast"},
    {"foliage": [{"count": -1}]},
    {"outputs": {"small": {}}},
    {"outputs": {"wetness": {"style": "lit"}}},
    {"outputs": {"small": {"kind": "render", "bits": 8}}},
    {"water": None},
    {"outputs": {"render": {"size": None}}},
    {"extends": None},
    {"extends": "a.json", "foliage": [{"count": None}]},
    {"extends": "a.json", "wind": {"strenght": None}},
    {"extends": "a.json", "outputs": {"small": {"kind": "render", "bits": 8}}},
]


def scenes_in(file: Path) -> list[object]:
    """An example on a page is a scene, or some keys of one."""
    text = file.read_text()
    texts = re.findall(r"```jsonc\n(.*?)```", text, re.DOTALL) if file.suffix == ".md" else [text]
    whole = (re.sub(r"//.*", "", f"{{{text}}}" if text[0] == '"' else text) for text in texts)
    return [json.loads(re.sub(r",(\s*[]}])", r"\1", text)) for text in whole]


def main() -> None:
    schema = json.loads(Path(sys.argv[1]).read_text())
    Draft7Validator.check_schema(schema)
    validator = Draft7Validator(schema)
    right = RIGHT + [scene for name in sys.argv[2:] for scene in scenes_in(Path(name))]
    for scene in right:
        validator.validate(scene)
    for scene in WRONG:
        if validator.is_valid(scene):
            sys.exit(f"the schema accepts {scene}")
    print(f"The schema accepts {len(right)} scenes and refuses {len(WRONG)}")


if __name__ == "__main__":
    main()
