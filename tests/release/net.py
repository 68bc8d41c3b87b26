"""Checks that a program keeps what each release promised, or records a release's promises.

    net.py check PROGRAM
    net.py record PROGRAM VERSION CHECKPOINT_VERSION

A release's folder holds its scenes and record.json. A program may add keys, flags, fields and files
to those, and widen a key's range. corrected.json replaces the facts that were wrong, each of which
docs/upgrading.md explains.
"""
import json
import sys
import tempfile
from pathlib import Path
from typing import Any, Iterator

from interface import survey_interface
from program import Facts, Program
from results import survey_scene, survey_stored

HERE = Path(__file__).resolve().parent


def survey(file: Path, release: Path, checkpoint_version: int) -> Facts:
    with tempfile.TemporaryDirectory() as folder:
        program = Program(file.resolve(), Path(folder))
        facts = {"checkpoint version": checkpoint_version} | survey_interface(program)
        for scene in sorted(release.glob("*/*.json")):
            facts |= survey_scene(program, scene)
        return facts | survey_stored(program, checkpoint_version)


def breaks(place: str, then: Any, now: Any) -> Iterator[str]:
    if isinstance(then, dict) and isinstance(now, dict):
        for name, value in then.items():
            inner = f"{place}: {name}".lstrip(": ")
            yield from breaks(inner, value, now[name]) if name in now else [f"{inner} is gone"]
    elif isinstance(then, list) and isinstance(now, list):
        yield from (f"{place}: {item} is gone" for item in then if item not in now)
    elif not (now <= then if place.endswith(": least") else
              now >= then if place.endswith(": most") else now == then):
        yield f"{place} was {then} and is {now}"


def check(file: Path) -> None:
    count = 0
    problems: list[str] = []
    for record in sorted(HERE.glob("*/record.json")):
        promised = json.loads(record.read_text())
        corrected = record.with_name("corrected.json")
        if corrected.exists():
            promised |= json.loads(corrected.read_text())
        facts = survey(file, record.parent, promised["checkpoint version"])
        problems += (f"{record.parent.name}: {line}" for line in breaks("", promised, facts))
        count += len(promised)
    if problems or count == 0:
        sys.exit("\n".join(problems) or "there is no record to check")
    print(f"All {count} recorded facts hold")


def record(file: Path, version: str, checkpoint_version: int) -> None:
    facts = survey(file, HERE / version, checkpoint_version)
    lines = (f"{json.dumps(name)}: {json.dumps(fact, separators=(',', ':'))}"
             for name, fact in facts.items())
    (HERE / version / "record.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["check", program_file]:
            check(Path(program_file))
        case ["record", program_file, release_version, format_version]:
            record(Path(program_file), release_version, int(format_version))
        case _:
            sys.exit(__doc__)
