"""`data`, against pandas with scikit-learn's PCA."""

import random
import subprocess
import tempfile
from importlib.resources import files
from pathlib import Path

from timing import heading, ours, python, race, row

SHAPES = [(1_000_000, 20), (100_000, 200), (100, 20_000)]
HANDOVER = [
    (30, 2),
    (31, 2),
    (18, 4),
    (30, 4),
    (31, 4),
    (30, 6),
    (30, 7),
    (50_000, 20),
    (50_001, 20),
]
# In a process of its own, since a child's peak memory starts from its parent's.
WRITE = """
import numpy as np, polars as pl
random = np.random.default_rng({seed})
x = random.normal(size=({n}, 3)) @ random.normal(size=(3, {p})) + random.normal(5, size=({n}, {p}))
pl.DataFrame(x, orient="row").write_csv({path!r}, float_precision={places})
"""
PEER = """
import pandas as pd
from sklearn.decomposition import PCA
fit = PCA().fit(pd.read_csv({path!r}).select_dtypes("number"))
print(fit.explained_variance_, fit.components_)
"""


FLOOR = """
import gc; gc.disable()
import click, sympy, numpy, jinja2, polars as pl
pl.scan_csv({path!r}).sum().collect(engine="streaming")
gc.freeze()
"""


def table(folder, n, p, places=4):
    path = str(folder / "table.csv")
    code = WRITE.format(seed=random.randrange(10**6), n=n, p=p, path=path, places=places)
    subprocess.run(python(code), check=True)
    return path


def compare(name, path, rounds):
    commands = ours("data", path), python(PEER.format(path=path)), python(FLOOR.format(path=path))
    mine, theirs, least = race(*commands, rounds=rounds)
    speed, memory = theirs.seconds / mine.seconds, mine.megabytes / theirs.megabytes
    costs = (mine.seconds, round(mine.megabytes), theirs.seconds, round(theirs.megabytes))
    row(name, *costs, speed, memory, least.seconds)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        heading(
            "Table",
            "pcaexplain, s",
            "MB",
            "Peer, s",
            "MB",
            "Times faster",
            "Part of its memory",
            "Imports and polars alone, s",
        )
        compare("iris, as a file", str(files("pcaexplain") / "datasets" / "iris.csv"), 7)
        for n, p in SHAPES:
            compare(f"{n:,} × {p:,}", table(folder, n, p), 3)
        heading("Standardised, either side of a hand-over", "Seconds")
        for n, p in HANDOVER:
            (cost,) = race(ours("data", table(folder, n, p, 1), "--standardize"), rounds=3)
            row(f"{n:,} × {p}", cost.seconds)


if __name__ == "__main__":
    main()
