"""`bivariate` and `matrix`, against mathsteps and against the smallest case."""

import random
import subprocess
import tempfile
from pathlib import Path

from timing import heading, ours, python, race, row

SMALL = {
    "2 × 2": [[5, 2], [2, 2]],
    "2 × 2, surds": [[14, -11], [-11, 23]],
    "3 × 3, blocks": [[1, -2, 0], [-2, 5, 0], [0, 0, 2]],
    "3 × 3, a tie": [[4, 1, 1], [1, 4, 1], [1, 1, 4]],
    "3 × 3, irreducible": [[14, 4, 13], [4, 6, 5], [13, 5, 13]],
}
# In a process of its own, since a child's peak memory starts from its parent's.
WRITE = (
    "import numpy as np; x = np.random.default_rng({seed}).normal(size=({p}, 3 * {p}));"
    "np.savetxt({path!r}, np.corrcoef(x), fmt='%.{places}f')"
)


def typed(rows):
    return "; ".join(" ".join(map(str, entries)) for entries in rows)


def against_mathsteps():
    floor = python("import gc; gc.disable(); import click, sympy, numpy, jinja2; gc.freeze()")
    heading("Matrix", "pcaexplain, s", "MB", "mathsteps, s", "Times faster", "Imports alone, s")
    for name, rows in SMALL.items():
        peer = python(f"import mathsteps; print(mathsteps.eigenvalues({rows}).steps)")
        mine, theirs, least = race(ours("matrix", typed(rows)), peer, floor)
        ratio = theirs.seconds / mine.seconds
        row(name, mine.seconds, round(mine.megabytes), theirs.seconds, ratio, least.seconds)


def by_size(folder):
    heading("Random correlation matrix", "Seconds", "MB", "Times a 2 × 2")
    for p, places in (4, 2), (12, 2), (13, 2), (200, 4), (2000, 4):
        path = str(folder / "matrix.txt")
        code = WRITE.format(seed=random.randrange(10**6), p=p, path=path, places=places)
        subprocess.run(python(code), check=True)
        source = Path(path).read_text() if p <= 13 else path
        mine, base = race(
            ours("matrix", source), ours("matrix", "5 2; 2 2"), rounds=7 if p < 2000 else 1
        )
        row(f"{p} × {p}", mine.seconds, round(mine.megabytes), mine.seconds / base.seconds)


def main():
    against_mathsteps()
    with tempfile.TemporaryDirectory() as folder:
        by_size(Path(folder))


if __name__ == "__main__":
    main()
