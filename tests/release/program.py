"""Runs a build of Seepscape in a scratch folder, as a user's script would."""
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Facts = dict[str, Any]


@dataclass
class Program:
    file: Path
    folder: Path

    def call(self, *words: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.file, *words], cwd=self.folder, capture_output=True, text=True)

    def output(self, *words: str | Path) -> str:
        ended = self.call(*words)
        if ended.returncode != 0:
            raise SystemExit(f"{ended.args} ended with {ended.returncode}:\n{ended.stderr}")
        return ended.stdout

    def files(self, name: str) -> dict[str, Path]:
        """Those under one of its folders, by their paths there."""
        root = self.folder / name
        return {str(file.relative_to(root)): file
                for file in sorted(root.rglob("*")) if file.is_file()}
