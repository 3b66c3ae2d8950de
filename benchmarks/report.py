"""Runs the benchmarks, and puts their tables in docs/performance.md: `report.py [SCRIPT...]`."""

import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
PAGE = HERE.parent / "docs" / "performance.md"
TABLES = re.compile(r"(<!-- (\w+\.py) -->\n).*?(<!-- end -->)", re.DOTALL)


def measured(found):
    start, script, end = found.groups()
    if sys.argv[1:] and script not in sys.argv[1:]:
        return found[0]
    command = [sys.executable, HERE / script]
    tables = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    print(tables, flush=True)
    return f"{start}{tables}\n{end}"


if __name__ == "__main__":
    PAGE.write_text(TABLES.sub(measured, PAGE.read_text("utf-8")), "utf-8")
