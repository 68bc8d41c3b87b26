"""What scripts see of a program: its keys, flags, exit codes and JSON fields."""
import json
import re
from typing import Any, Iterator
from xml.etree import ElementTree

from program import Facts, Program

COMMANDS = ["run", "check", "sweep", "diff", "init", "schema", "info"]
SCENE = {"frames": 2, "terrain": {"resolution": 9}, "water": {"resolution": 8, "sources": [{}]},
         "camera": {"projection": "orthographic"},
         "outputs": {"render": {"size": [17, 16], "style": "wireframe"}, "wetness": {},
                     "camera": {}, "ledger": {}}}
# They run in this order, in one folder.
CALLS = [
    "run a.json -o a --video a.mp4",
    "run a.json -o b --set seed=2 --set outputs.foliage_table={}",
    "run a.json -o a --resume --set seed=2",
    "run a.json --set fps=0",
    "run a.json --frames 9",
    "run a.json --nonsense",
    "run absent.json",
    "run a.json -o blocked",
    "check a.json",
    "sweep a.json -o tries --vary fps=30,0",
    "diff a a",
    "diff a b -o report",
    "diff a absent",
]


def forms_of(schema: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The alternatives of a key's schema, each with one type."""
    for option in schema.get("anyOf", [schema]):
        types = option.get("type", "string")
        for name in [types] if isinstance(types, str) else types:
            yield option | {"type": name}


def add_keys(schema: dict[str, Any], path: str, facts: Facts) -> None:
    fact: dict[str, Any] = {"takes": []}
    for form in forms_of(schema):
        item = form.get("items", form)
        count = form.get("minItems")
        fact["takes"] += form.get("enum", [f"{count} {item['type']}s" if count else form["type"]])
        if "maximum" in item:
            fact |= {"least": item.get("minimum", item.get("exclusiveMinimum")),
                     "most": item["maximum"]}
        if form["type"] in ("object", "array"):
            for name, member in item.get("properties", {}).items():
                add_keys(member.get("then", member), f"{path}.{name}".lstrip("."), facts)
    if "default" in schema:
        fact["default"] = json.dumps(schema["default"])
    facts[f"key {path}"] = fact


def fields_of(value: object, path: str = "") -> set[str]:
    """Each field's path, and the type of its value."""
    if isinstance(value, dict):
        # These are named by the user's scene or files.
        free = path.split(".")[-1] in ("scene", "assets", "values") or path == ".files"
        members = {} if free else value
        return {f"{path}{{}}"}.union(*(fields_of(members[key], f"{path}.{key}") for key in members))
    if isinstance(value, list):
        return {f"{path}[]"}.union(*(fields_of(item, f"{path}[]") for item in value))
    return {f"{path}:{'number' if isinstance(value, (int, float)) else type(value).__name__}"}


def survey_interface(program: Program) -> Facts:
    facts: Facts = {}
    add_keys(json.loads(program.output("schema")), "", facts)
    for command in COMMANDS:
        lines = re.findall(r"^  (-\S+)", program.output(command, "--help"), re.MULTILINE)
        facts[f"flags {command}"] = ",".join(lines).split(",")
    facts["lines info"] = [line.split()[0] for line in program.output("info").splitlines()]
    facts["lines init"] = [line.split()[0] for line in program.output("init").splitlines()]

    (program.folder / "a.json").write_text(json.dumps(SCENE))
    (program.folder / "blocked/wetness/wetness_0000.png").mkdir(parents=True)
    for call in CALLS:
        ended = program.call(*call.split(), "--json")
        facts[f"exit {call}"] = ended.returncode
        for event in map(json.loads, ended.stdout.splitlines()):
            name = f"fields {call.split()[0]} {event['event']}"
            facts[name] = sorted(fields_of(event).union(facts.get(name, [])))
    for name in ["a/manifest.json", "a/camera/camera_0001.json", "a/ledger/ledger_0001.json",
                 "tries/index.json", "report/report.json"]:
        facts[f"fields {name}"] = sorted(fields_of(json.loads((program.folder / name).read_text())))
    junit = ElementTree.parse(program.folder / "report/junit.xml")
    facts["fields report/junit.xml"] = sorted(
        {f"{tag.tag}.{name}" for tag in junit.iter() for name in tag.attrib})
    for name in ["tries", "report"]:
        facts[f"files {name}"] = list(program.files(name))
    return facts
