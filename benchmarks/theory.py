"""The proofs, the matrices with parameters and the lecture, against `bivariate --r 0.6`."""

import tempfile
from pathlib import Path

from timing import heading, ours, race, row

import pcaexplain as pe

PAIR = "sigma1^2, rho*sigma1*sigma2; rho*sigma1*sigma2, sigma2^2"
TRIDIAGONAL = "sigma^2, sigma^2*rho, 0; sigma^2*rho, sigma^2, sigma^2*rho; 0, sigma^2*rho, sigma^2"


def equicorrelation(p):
    return "; ".join(" ".join("1" if i == j else "rho" for j in range(p)) for i in range(p))


FAMILIES = {
    "Equicorrelation, 3": [equicorrelation(3)],
    "Equicorrelation, 10": [equicorrelation(10)],
    "Tridiagonal, times σ²": [TRIDIAGONAL],
    "Powers of ρ": ["1 rho rho^2; rho 1 rho; rho^2 rho 1"],
    "General 2 × 2": ["a b; b c"],
    "σ₁, σ₂ and ρ": [PAIR],
    "The same, standardised": [PAIR, "--standardize"],
    "Two blocks, one letter": ["1 r 0 0; r 1 0 0; 0 0 2 r; 0 0 r 2"],
    "Two blocks, four letters": ["a b 0; b c 0; 0 0 d"],
    "Rank one": ["1 t t; t t^2 t^2; t t^2 t^2"],
    "Two general blocks": ["a b 0 0; b c 0 0; 0 0 d e; 0 0 e f"],
    "A crossing": ["1 r 0; r 1 0; 0 0 3/2"],
}


def compare(title, commands):
    heading(title, "Seconds", "MB", "Times `bivariate --r 0.6`")
    for name, command in commands.items():
        mine, base = race(command, ours("bivariate", "--r", "0.6"), rounds=3)
        row(name, mine.seconds, round(mine.megabytes), mine.seconds / base.seconds)


def main():
    compare("Proof", {name: ours("proof", name) for name in pe.proofs()})
    compare("Family", {name: ours("matrix", *given) for name, given in FAMILIES.items()})
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"pca.{end}") for end in ("txt", "md", "html", "tex", "pdf", "docx")]
        compare("Lecture", {file.suffix: ours("notes", "-o", file) for file in files})


if __name__ == "__main__":
    main()
