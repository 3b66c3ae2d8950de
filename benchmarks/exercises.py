"""Sheets with verified solutions, as Markdown, against `bivariate --r 0.6`."""

import tempfile

from timing import heading, once, ours, race, row


def cost(kind, count):
    with tempfile.TemporaryDirectory() as folder:
        return once(ours("exercises", "--kind", kind, "--count", count, "-o", folder))


def main():
    heading("Sheets", "Seconds", "MB", "Times `bivariate --r 0.6`")
    kinds = ("bivariate", "matrix2", "matrix3", "tied", "scaling", "data")
    for kind, count in [*((kind, 120) for kind in kinds), ("matrix2", 1200)]:
        (base,), mine = race(ours("bivariate", "--r", "0.6"), rounds=3), cost(kind, count)
        row(f"{count:,} {kind}", mine.seconds, round(mine.megabytes), mine.seconds / base.seconds)


if __name__ == "__main__":
    main()
