"""Every command through each interface, at its usual size and at ten times that.

Each round draws a new input, so that nothing is tuned to it and no cache has seen it.
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from marking import submissions
from timing import heading, once, ours, row
from web import fetch, served

import pcaexplain as pe
from pcaexplain.render.overrides import export

random = np.random.default_rng()


class Job(NamedTuple):
    arguments: list
    call: Callable
    page: str | None = None
    form: dict | None = None


def typed(rows):
    return "\n".join(" ".join(map(str, cells)) for cells in rows)


def observations(count, size):
    return (random.normal(size=(count, size)) @ random.normal(size=(size, size)) + 20).round(2)


def covariances(size):
    return typed(np.cov(observations(5 * size, size).T).round(2))


def saved(path, text):
    path.write_text(text)
    return path


def bivariate(_, folder):
    r = f"{random.uniform(-1, 1):.3f}"
    return Job(["bivariate", "--r", r], lambda: str(pe.bivariate(r)), f"/bivariate?r={r}")


def matrix(size, folder):
    rows = covariances(size)
    return Job(["matrix", rows], lambda: str(pe.matrix(rows)), "/matrix", {"matrix": rows})


def family(size, folder):
    rows = typed(np.where(np.eye(size), str(random.integers(1, 99)), "rho"))
    return Job(["matrix", rows], lambda: str(pe.matrix(rows)), "/matrix", {"matrix": rows})


def data(count, folder):
    path = saved(folder / "table.txt", text := typed(observations(count, 8)))
    return Job(["data", path], lambda: str(pe.data(path)), "/data", {"data": text})


def check(count, folder):
    """A column of scores that were never centred."""
    rows = observations(count, 4)
    scores = " ".join(f"{x:.3f}" for x in rows @ np.linalg.eigh(np.cov(rows.T))[1][:, -1])
    path, line = saved(folder / "table.txt", text := typed(rows)), f"scores1 = {scores}"
    return Job(
        ["check", "--data", path, "-a", line],
        lambda: str(pe.check(pe.problem(data=path), line)),
        "/check",
        {"data": text, "answer.scores1": scores},
    )


def proof(_, folder):
    name = str(random.choice(list(pe.proofs())))
    return Job(["proof", name], lambda: str(pe.proof(name)), f"/proof/{name}")


def notes(count, folder):
    examples = (f'[examples.own{k}]\nmatrix = """{covariances(3)}"""' for k in range(count))
    course, target = (
        saved(folder / "c.toml", "\n".join(["version = 1", *examples])),
        folder / "n.md",
    )
    return Job(["notes", course, "-o", target], lambda: pe.notes(course).save(target))


def exercises(count, folder):
    seed = int(random.integers(10**6))
    return Job(
        ["exercises", "--kind", "matrix3", "--count", count, "--seed", seed, "-o", folder / "a"],
        lambda: pe.exercises("matrix3", count=count, seed=seed).hand_out(folder / "b"),
    )


def mark(count, folder):
    key, handed_in = submissions(folder, count)
    return Job(
        ["mark", key, handed_in, "-o", folder / "a"],
        lambda: pe.mark(key, handed_in).save(folder / "b"),
    )


def templates(_, folder):
    return Job(["templates", "export", folder / "a"], lambda: export(folder / "b"))


JOBS = {
    "`bivariate`": (bivariate, [None]),
    "`matrix`, {} variables": (matrix, [3, 30]),
    "`matrix` with a parameter, {} variables": (family, [3, 12]),  # which is the limit
    "`data`, {:,} × 8": (data, [200, 2000, 8000, 80_000]),
    "`check`, {:,} scores": (check, [50, 500]),
    "`proof`": (proof, [None]),
    "`notes` with {} more examples": (notes, [2, 20]),
    "`exercises`, {} sheets": (exercises, [30, 300]),
    "`mark`, {} students": (mark, [30, 300]),
    "`templates export`": (templates, [None]),
}


def seconds(make, size, site):
    """On the command line, in Python once it has its imports, and on the page if it is there."""
    with tempfile.TemporaryDirectory() as folder:
        job = make(size, Path(folder))
        whole, start = once(ours(*job.arguments)).seconds, time.perf_counter()
        job.call()
        found = [whole, time.perf_counter() - start]
    if job.page:
        milliseconds, status, _ = fetch(site + job.page, job.form)
        if status != 200:
            raise SystemExit(f"{job.page} gave the status {status}")
        found.append(milliseconds / 1000)
    return found


def main(rounds=3):
    heading("Job", "Command line, s", "Python, s", "Web, s")
    with served() as site:
        for title, (make, sizes) in JOBS.items():
            for size in sizes:
                runs = zip(*(seconds(make, size, site) for _ in range(rounds)), strict=True)
                row(title.format(size), *[*map(statistics.median, runs), "–"][:3])


if __name__ == "__main__":
    main()
