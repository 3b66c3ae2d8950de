"""The worked examples are what the tool writes today."""

import runpy
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "worked_examples"


def written(folder):
    suffixes = (".md", ".tex")
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix in suffixes}


def test_they_are_current(tmp_path):
    runpy.run_path(FOLDER / "regenerate.py")["regenerate"](tmp_path)
    assert written(FOLDER) == written(tmp_path), "run: python worked_examples/regenerate.py"
