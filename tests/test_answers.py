"""Answers as students type them, and as R and NumPy print them."""

import time
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from pcaexplain.notation import terms as t
from pcaexplain.reading.answers import MAX_TEXT, answers_from_python, read_answers
from pcaexplain.reading.sheet import PER_COMPONENT, STAGES, Answer, Unreadable

X = ("x1", "x2")
X3 = ("x1", "x2", "x3")
ARRESTS = ("Murder", "Assault", "UrbanPop", "Rape")

# Real sessions of R, most in a narrow console so that the tables wrap.
PRCOMP = """\
> p <- prcomp(USArrests,
+   scale. = TRUE)
> p
Standard deviations (1, .., p=4):
[1] 1.5748783 0.9948694 0.5971291
[4] 0.4164494

Rotation (n x k) = (4 x 4):
                PC1        PC2
Murder   -0.5358995 -0.4181809
Assault  -0.5831836 -0.1879856
UrbanPop -0.2781909  0.8728062
Rape     -0.5434321  0.1673186
                PC3         PC4
Murder    0.3412327  0.64922780
Assault   0.2681484 -0.74340748
UrbanPop  0.3780158  0.13387773
Rape     -0.8177779  0.08902432
> summary(p)
Importance of components:
                          PC1    PC2
Standard deviation     1.5749 0.9949
Proportion of Variance 0.6201 0.2474
Cumulative Proportion  0.6201 0.8675
                           PC3     PC4
Standard deviation     0.59713 0.41645
Proportion of Variance 0.08914 0.04336
Cumulative Proportion  0.95664 1.00000
"""
PRINCOMP = """\
> q <- princomp(USArrests)
> q
Call:
princomp(x = USArrests)

Standard deviations:
   Comp.1    Comp.2    Comp.3    Comp.4
82.890847 14.069560  6.424204  2.457837

 4  variables and  50 observations.
> summary(q)
Importance of components:
                           Comp.1
Standard deviation     82.8908472
Proportion of Variance  0.9655342
Cumulative Proportion   0.9655342
                            Comp.2
Standard deviation     14.06956001
Proportion of Variance  0.02781734
Cumulative Proportion   0.99335156
                            Comp.3
Standard deviation     6.424204055
Proportion of Variance 0.005799535
Cumulative Proportion  0.999151092
                             Comp.4
Standard deviation     2.4578367034
Proportion of Variance 0.0008489079
Cumulative Proportion  1.0000000000
> loadings(q)

Loadings:
         Comp.1 Comp.2 Comp.3 Comp.4
Murder                         0.995
Assault   0.995
UrbanPop        -0.977 -0.201
Rape            -0.201  0.974

               Comp.1 Comp.2 Comp.3
SS loadings      1.00   1.00   1.00
Proportion Var   0.25   0.25   0.25
Cumulative Var   0.25   0.50   0.75
               Comp.4
SS loadings      1.00
Proportion Var   0.25
Cumulative Var   1.00
"""
EIGEN = """\
> eigen(matrix(c(5, 2, 2, 2), 2))
eigen() decomposition
$values
[1] 6 1

$vectors
           [,1]       [,2]
[1,] -0.8944272  0.4472136
[2,] -0.4472136 -0.8944272

"""
PARTS = """\
> p <- prcomp(USArrests)
> p$center
  Murder  Assault UrbanPop
   7.788  170.760   65.540
    Rape
  21.232
> p$x[31:32, 2:3]
                  PC2
New Mexico -0.3364531
New York   15.9239655
                PC3
New Mexico  2.26127
New York   -4.72126
> cov(USArrests)
             Murder   Assault
Murder    18.970465  291.0624
Assault  291.062367 6945.1657
UrbanPop   4.386204  312.2751
Rape      22.991412  519.2691
           UrbanPop      Rape
Murder     4.386204  22.99141
Assault  312.275102 519.26906
UrbanPop 209.518776  55.76808
Rape      55.768082  87.72916
> head(p$sdev^2, 2)
[1] 7011.1149  201.9924
"""


def spelt(term):
    """The term with its typed digits, and brackets around every sum."""
    inner = [spelt(part) for part in t.parts(term)]
    match term:
        case t.Numeral(digits):
            return str(digits)
        case t.Symbol():
            return term.name + "".join(map(str, term.index))
        case t.Sum():
            return f"({'+'.join(inner).replace('+-', '-')})"
    forms = {
        t.Negative: "-{}",
        t.Percent: "{}%",
        t.Call: "√{}",
        t.Quotient: "{}/{}",
        t.Power: "{}^{}",
    }
    return forms[type(term)].format(*inner) if type(term) in forms else "*".join(inner)


def shown(answer):
    if isinstance(answer, Unreadable):
        return f"{answer.name}!"
    rows = [["?" if e is None else spelt(e.term) + "…" * e.cut for e in row] for row in answer.rows]
    return f"{answer.name}: {'; '.join(map(' '.join, rows))}"


def read(text, names=X):
    return " | ".join(map(shown, read_answers(text, names)))


def table(text):
    """Rows of `typed ⟹ read`, where ⏎ is a line break."""
    rows = (line.replace("⏎", "\n").split(" ⟹ ") for line in text.strip().split("\n"))
    return [(typed.strip(), wanted) for typed, wanted in rows]


NAMES = {
    "mean": ["means", "x̄", "xbar", r"\bar{x}", "mu", "μ", "Centre", "pca.mean_"],
    "matrix": ["S", "R", "cov", "Covariance Matrix", "correlation", "Σ", "covariance matrix S"],
    "polynomial": ["char poly", "det(S − λI)", "|R - λI|", "p(λ)", r"\det(S-\lambda I)"],
    "singular_values": ["singular values", "Singular-Values", "singular_values_"],
    "eigenvalues": [
        "lambda",
        "λ",
        "variances",
        "explained_variance_",
        "latent",
        "λ1, λ2",
        "λ₁",
        r"\lambda_1",
        r"$\lambda_{1}$",
        "eigenvalue 1",
        "a) Eigen values",
        r"\hat\lambda_1",
    ],
    "sdev": ["standard deviations", "SD"],
    "v1": [
        "V 1",
        "e1",
        "a1",
        "u1",
        "eigenvector 1",
        "first eigenvector",
        "1st eigenvector",
        "ê₁",
        r"\mathbf{v}_1",
        r"\vec{v}_1",
        "v1'",
        "v_1^T",
        "- **v1**",
    ],
    "proportions": ["P1", "shares", "explained variance ratio", "proportion of PC1"],
    "loadings2": ["loadings2", "loadings of PC2", "second loadings"],
    "scores1": ["scores 1", "PC1 scores", "first PC scores"],
    "keep": ["number of components", "n_components_", "k"],
    "reconstruction": ["x hat", "x̂", r"\hat{X}"],
    "cumulative": ["Cumulative Proportion"],
}


@pytest.mark.parametrize(("name", "typed"), [(n, typed) for n in NAMES for typed in NAMES[n]])
def test_names(name, typed):
    assert read(f"{typed} = 1") == f"{name}: 1"


@pytest.mark.parametrize("stage", STAGES)
def test_every_stage_has_its_own_name(stage):
    name = f"{stage}2" if stage in PER_COMPONENT else stage
    assert read(f"{name} = 1") == f"{name}: 1"


LINES = r"""
eigenvalues: 6, 1 ⟹ eigenvalues: 6 1
eigenvalues ≈ 6 1. ⟹ eigenvalues: 6 1
eigenvalues <- c(6, 1) ⟹ eigenvalues: 6 1
eigenvalues ~= {6; 1}  # sorted ⟹ eigenvalues: 6 1
$\lambda = 6.00, 1.50$. ⟹ eigenvalues: 6.00 1.50
eigenvalues = 6 and 1 ⟹ eigenvalues: 6 1
lambda1 = 3 + 2√2 ≈ 5.83 ⟹ eigenvalues: 5.83
lambda1 = 3 + 2 √2⏎  = 5.83 ⟹ eigenvalues: 5.83
lambda1 = 3 + 2 √2 ⟹ eigenvalues: (3+2*√2)
λ1 = 6, λ2 = 1 ⟹ eigenvalues: 6 1
λ1=6 λ2=1 ⟹ eigenvalues: 6 1
λ1 = 1 + r = 1.6 and λ2 = 1 - r = 0.4 ⟹ eigenvalues: 1.6 0.4
λ = 6 or λ = 1 ⟹ eigenvalues: 6 1
eigenvalues: λ1 = 6; λ2 = 1 ⟹ eigenvalues: 6 1
λ1 = λ2 = 1 ⟹ eigenvalues: 1 1
λ2 = 1⏎v1 = 1 0⏎λ1 = 6 ⟹ eigenvalues: 6 1 | v1: 1 0
λ2 = 1 ⟹ eigenvalues: ? 1
λ1 = 6, v1 = (2, 1) ⟹ eigenvalues: 6 | v1: 2 1
λ1 = 6, lamdba2 = 1 ⟹ eigenvalues: 6 | lamdba2!
P1 = λ1/(λ1 + λ2) = 6/7 = 85.7 % ⟹ proportions: 85.7%
eigenvalues = 3 ± 2√2 ⟹ eigenvalues: (3+2*√2) (3-2*√2)
\lambda_{1,2} = 1 \pm r ⟹ eigenvalues: (1+r) (1-r)
eigenvalues = (7 ± 5)/2 ⟹ eigenvalues: (7+5)/2 (7-5)/2
eigenvalues = (7 + 5)/2, (7 -5)/2 ⟹ eigenvalues: (7+5)/2 (7-5)/2
eigenvalues = 1 + r  1 - r ⟹ eigenvalues: (1+r) (1-r)
eigenvalues = sigma^2*(1+2*rho), 1+3*rho ⟹ eigenvalues: σ^2*(1+2*ρ) (1+3*ρ)
eigenvalues = [6 0; 0 1] ⟹ eigenvalues: 6 1
proportions = 0.9924..., 0.0075… ⟹ proportions: 0.9924… 0.0075…
proportions = 82.1...% ⟹ proportions: 82.1%…
proportions = (82, 18)% ⟹ proportions: 82% 18%
explained = 82.1 17.9 ⟹ proportions: 82.1% 17.9%
explained variance = 82% ⟹ proportions: 82%
scores1 = -4.31, ?, 5.69, ... ⟹ scores1: -4.31 ? 5.69
scores1 = 1, 2,⏎  3, 4 ⟹ scores1: 1 2 3 4
scores1 = [1] 1 2⏎[3] 3 4 ⟹ scores1: 1 2 3 4
keep = 2 components ⟹ keep: 2
eigenvalues = 30,38; 6,62 ⟹ eigenvalues: 30.38 6.62
eigenvalues = 30,38 6,62 ⟹ eigenvalues: 30.38 6.62
eigenvalues = 30,38, 6,62 ⟹ eigenvalues: 30.38 6.62
eigenvalues = 7,011.1, 202.0 ⟹ eigenvalues: 7011.1 202.0
eigenvalues = 6,1 ⟹ eigenvalues: 6 1
eigenvalues = 1.6,0.4 ⟹ eigenvalues: 1.6 0.4
λ1 = 30,38 ⟹ eigenvalues: 30.38
proportions = 82,1% ⟹ proportions: 82.1%
proportions = 0,86 ⟹ proportions: 0.86
v1 = (0,557; -0,830) ⟹ v1: 0.557 -0.830
v1 = (0,1) ⟹ v1: 0 1
v1 = ⟨0.6, −0.8⟩ᵀ ⟹ v1: 0.6 -0.8
v1 = [.6 –.8]^T ⟹ v1: 0.6 -0.8
v1 = (1; 2)′ ⟹ v1: 1 2
v1 = [[1], [2]] ⟹ v1: 1 2
v1 = ±(0.6, 0.8) ⟹ v1: 0.6 0.8
v1 = (±0.6, ∓0.8) ⟹ v1: 0.6 -0.8
v1 = -(0.6, 0.8) ⟹ v1: -0.6 -0.8
v1 = 1/√2 (1, 1) ⟹ v1: 1/√2*1 1/√2*1
v1 = (1/sqrt(5))*[2, 1] ⟹ v1: 1/√5*2 1/√5*1
v1 = (1/2) (1 -1) ⟹ v1: 1/2*1 1/2*-1
v1 = (1, -1)/√2 ⟹ v1: 1/√2 -1/√2
v1 = (1, -1)^T * 0.707 ⟹ v1: 1*0.707 -1*0.707
v1 = np.array([2, 1]) / np.sqrt(5) ⟹ v1: 2/√5 1/√5
v1 = \frac{1}{\sqrt2}\begin{pmatrix}1\\1\end{pmatrix} ⟹ v1: 1/√2*1 1/√2*1
v1 = \left( \frac{1}{\sqrt 2},\, -\frac{1}{\sqrt{2}} \right)^{\top} ⟹ v1: 1/√2 -1/√2
S = 14 -11; -11 23 ⟹ matrix: 14 -11; -11 23
S = 5,2;2,2 ⟹ matrix: 5 2; 2 2
S = 1 0,6; 0,6 1 ⟹ matrix: 1 0.6; 0.6 1
S = 1/3 [42 -33; -33 69] ⟹ matrix: 1/3*42 1/3*-33; 1/3*-33 1/3*69
S = 5; 2 2 ⟹ matrix: 5; 2 2
S = 5 ?; ? 2 ⟹ matrix: 5 ?; ? 2
S =⏎  5 2⏎  2 2⏎λ1 = 6 ⟹ matrix: 5 2; 2 2 | eigenvalues: 6
S = 5 2⏎    2 2 ⟹ matrix: 5 2; 2 2
S = [[5, 2],⏎     [2, 2]] ⟹ matrix: 5 2; 2 2
S =⏎a b⏎b 1 ⟹ matrix: a b; b 1
S = matrix(c(5, 1, 2, 3),⏎  nrow = 2) ⟹ matrix: 5 2; 1 3
S = \begin{bmatrix}⏎5 & 2 \\⏎2 & 1 + r⏎\end{bmatrix} ⟹ matrix: 5 2; 2 (1+r)
S =⏎   x2 x1⏎x2  2  1⏎x1  1  5 ⟹ matrix: 5 1; 1 2
S =⏎⏎   1.0e+03 *⏎⏎   5.1 2.0⏎   2.0 2.2 ⟹ matrix: 1E+3*5.1 1E+3*2.0; 1E+3*2.0 1E+3*2.2
S =⏎   0  1⏎0  5  2⏎1  2  3 ⟹ matrix: 5 2; 2 3
mean =⏎x2    8.5⏎x1    8.0⏎dtype: float64 ⟹ mean: 8.0 8.5
pca$sdev = "2, 1" ⟹ sdev: 2 1
eigenvalues = 3 +- 1 ⟹ eigenvalues: (3+1) (3-1)
eigenvectors = 1 2; 3 4 ⟹ v1: 1 3 | v2: 2 4
coeff =⏎⏎ 1 2⏎ 3 4 ⟹ v1: 1 3 | v2: 2 4
eigenvectors = [1 2; 3 4]' ⟹ v1: 1 2 | v2: 3 4
eigenvectors =⏎[1 2]⏎[3 4] ⟹ v1: 1 3 | v2: 2 4
components_ = [[1, 2], [3, 4]] ⟹ v1: 1 2 | v2: 3 4
eigenvectors = (1, 2), (3, -1) ⟹ v1: 1 2 | v2: 3 -1
eigenvectors = (1,2) (3,4) ⟹ v1: 1 2 | v2: 3 4
eigenvectors = (1, 2)/√5 and (3, 4)/5 ⟹ v1: 1/√5 2/√5 | v2: 3/5 4/5
eigenvector = (1, 2) ⟹ v1: 1 2
scores = 1 2; 3 4; 5 6 ⟹ scores1: 1 3 5 | scores2: 2 4 6
scores =⏎          PC2⏎New York -1.5⏎Ohio      0.5 ⟹ scores2: -1.5 0.5
loadings =⏎    x1 x2⏎PC1  1  2⏎PC2  3  4 ⟹ loadings1: 1 2 | loadings2: 3 4
polynomial = 1, -7, 6 ⟹ polynomial: 1 -7 6
polynomial = 1 -7 6 ⟹ polynomial: 1 -7 6
polynomial = 1, -2, 1 - t^2 ⟹ polynomial: 1 -2 (1-t^2)
polynomial = λ² − 7λ + 6 = 0 ⟹ polynomial: (λ^2-7*λ+6)
polynomial = lambda**2 - 7*lambda + 6 ⟹ polynomial: (λ^2-7*λ+6)
char poly: x^2 = 7x - 6 ⟹ polynomial: (λ^2-(7*λ-6))
polynomial: (5 - L)(2 - L) = 4 ⟹ polynomial: ((5-λ)*(2-λ)-4)
det(S − λI) = (5-λ)(2-λ) - 4 = (λ - 6)(λ - 1) ⟹ polynomial: (λ-6)*(λ-1)
l^2 - 8,59 l + 3,09 = 0 ⟹ polynomial: (λ^2-8.59*λ+3.09)
PC1 = 0.557 x1 - 0.830 x2 ⟹ v1: 0.557 -0.830
y2 = -0.830*X₂ + 0.50*X_1 ⟹ v2: 0.50 -0.830
PC1: y1 = 0.6(x1 - 8) - 0.8(x2 - x̄2) ⟹ v1: 0.6 -0.8
PC1 = (z1 + z2)/√2 ⟹ v1: 1/√2 1/√2
PC2 = 1/√2 (z1 - z2) ⟹ v2: 1/√2 -1/√2
PC2 = \frac{1}{\sqrt2} Z_{1} - 1/√2 Z_{2} ⟹ v2: 1/√2 -1/√2
PC1 = 0,6x1+0,8x2 ⟹ v1: 0.6 0.8
PC1 = x2 ⟹ v1: 0 1
eigenvalues = array([2.  , 0.5 , 0.25]) ⟹ eigenvalues: 2.00 0.50 0.25
eigenvalues = np.array([30.4, 6.62]) ⟹ eigenvalues: 30.4 6.62
eigenvalues = [30.4 6.62] ⟹ eigenvalues: 30.4 6.62
eigenvalues = array([1.5+0.j, 1. +0.j], dtype=complex64) ⟹ eigenvalues: 1.5 1.0
eigenvalues = [np.float64(6.0), np.float64(1.5)] ⟹ eigenvalues: 6.0 1.5
S = [[1.   0.25]⏎ [0.25 1.  ]] ⟹ matrix: 1.00 0.25; 0.25 1.00
>>> pca.components_⏎array([[1, 2],⏎       [3, 4]]) ⟹ v1: 1 2 | v2: 3 4
In [3]: pca.explained_variance_⏎Out[3]: array([6.5, 1. ]) ⟹ eigenvalues: 6.5 1.0
eigenvalues = 6, 1⏎array([0.8, 0.2]) ⟹ eigenvalues: 6 1 | array([0.8, 0.2])!
eigenvalues = 6, 1⏎so far so good⏎keep = 1 ⟹ eigenvalues: 6 1 | so far so good! | keep: 1
eigenvalues = 6, 1⏎v1 (2, 1) ⟹ eigenvalues: 6 1 | v1 (2, 1)!
eigenvalues = 6, 1⏎b) Next part ⟹ eigenvalues: 6 1 | b) Next part!
v1 = (1, 2⏎v2 = (2, -1) ⟹ v1! | v2: 2 -1
## Question 1⏎## keep = 2⏎keep = 1 ⟹ keep: 1
"""


@pytest.mark.parametrize(("typed", "wanted"), table(LINES))
def test_lines(typed, wanted):
    assert read(typed) == wanted


MESSAGES = r"""
V = 1 2; 3 4 ⟹ eigenvectors, or matrix
d = 3, 2 ⟹ eigenvalues or singular_values
sigma = 3, 2 ⟹ matrix, sdev or singular_values
σ1 = 3 ⟹ sdev1 or singular_values1
PC2 = 0.6, 0.8 ⟹ v2 or scores2
eigenvaleus = 6, 1 ⟹ Did you mean eigenvalues?
socres2 = 6, 1 ⟹ Did you mean scores2?
zebra = 1 ⟹ not known
[1] 6 1 ⟹ no name
eigenvalues 6, 1 ⟹ Write a name, "="
eigenvalues = 30,38 ⟹ could mark decimals
eigenvalues = 30,38,6,62 ⟹ could mark decimals
eigenvalues = 30,38, 7 ⟹ could mark decimals
eigenvalues = 1 2; 3 4 ⟹ Give one list
eigenvalues = six, one ⟹ "six" is not a number
v1 = (0.557 - 0.830) ⟹ one entry or more
v1 = (1, 2 ⟹ never closed
v1 = (1, 2) + 1 ⟹ after a list
v1 = 1 + 2 (1, 2) ⟹ before a list
v1 = (1, 2)^2 ⟹ after a list
scores1 = 1, ..., 4 ⟹ left out
λ1 = 6 (85.7%) ⟹ two answers
λ1 = 6, 1 ⟹ one number
λ3 = 1 ⟹ from 1 to 2
v0 = 1, 2 ⟹ from 1 to 2
λ1 = 6⏎λ1 = 5 ⟹ another value
polynomial = λ2 - 7λ + 6 ⟹ λ^2
polynomial = λ^2 - 7λ + ⟹ Complete it
PC1 = x1 x2 ⟹ weighted sum
PC1 = x1 + x3 ⟹ no variable x3
PC1 = 0.6 x1 + 0.8 height ⟹ "height" is not
PC1 = 0.7 (x1 - 8)/3.7 + 0.7 (x2 - 8)/4.8 ⟹ standard deviation
Loadings:⏎ Comp.1 Comp.2⏎x1 0.995⏎x2 0.995 ⟹ line up
"""


@pytest.mark.parametrize(("typed", "wanted"), table(MESSAGES))
def test_messages(typed, wanted):
    *_, problem, after = read_answers(f"\n{typed}\nkeep = 1", X)
    assert wanted in problem.message
    assert problem.line in (2, 3)
    assert shown(after) == "keep: 1"


def test_formulas_use_the_names_of_the_columns():
    names = ("Sepal.Length", "Sepal.Length.2", "age (years)")
    typed = "PC1 = 0.10 `age (years)` - 0.9*sepal length + 0.3 Sepal.Length.2"
    assert read(typed, names) == "v1: -0.9 0.3 0.10"
    assert read("PC1 = 0.6 x1 + 0.8 x2", ("x2", "x1")) == "v1: 0.8 0.6"


def test_a_printed_series_names_its_rows():
    means = pd.Series([7.8, 170.8, 65.5, 21.2], ARRESTS)
    assert read(f"mean =\n{means}\nkeep = 1", ARRESTS) == "mean: 7.8 170.8 65.5 21.2 | keep: 1"


def test_a_blank_file_has_no_answers():
    blank = "# Fill in what you have\nmatrix = ? ?; ? ?\neigenvalues = ?, ?\nv1 = (?, ?)\nkeep =\n"
    assert read_answers(blank, X) == []


def test_a_file_from_windows_keeps_its_line_numbers():
    answers = read_answers("\ufeff# mine\r\nS\xa0= 5 –2;\xa0–2 2\r\n\r\nv1’ = (2, 1)’\r\n", X)
    assert [(shown(a), a.line) for a in answers] == [("matrix: 5 -2; -2 2", 2), ("v1: 2 1", 4)]


def knitted(session):
    """As R Markdown shows it: commands bare, and output after ##."""
    lines = session.replace("\n+ ", " ").splitlines()
    return "\n".join(line[2:] if line.startswith("> ") else f"## {line}" for line in lines)


@pytest.mark.parametrize("disguise", [str, knitted])
@pytest.mark.parametrize(
    ("session", "program", "wanted"),
    [
        (
            PRCOMP,
            "prcomp",
            [
                "sdev: 1.5748783 0.9948694 0.5971291 0.4164494",
                "v1: -0.5358995 -0.5831836 -0.2781909 -0.5434321",
                "v2: -0.4181809 -0.1879856 0.8728062 0.1673186",
                "v3: 0.3412327 0.2681484 0.3780158 -0.8177779",
                "v4: 0.64922780 -0.74340748 0.13387773 0.08902432",
                "sdev: 1.5749 0.9949 0.59713 0.41645",
                "proportions: 0.6201 0.2474 0.08914 0.04336",
                "cumulative: 0.6201 0.8675 0.95664 1.00000",
            ],
        ),
        (
            PRINCOMP,
            "princomp",
            [
                "sdev: 82.890847 14.069560 6.424204 2.457837",
                "sdev: 82.8908472 14.06956001 6.424204055 2.4578367034",
                "proportions: 0.9655342 0.02781734 0.005799535 0.0008489079",
                "cumulative: 0.9655342 0.99335156 0.999151092 1.0000000000",
                "v1: ? 0.995 ? ?",
                "v2: ? ? -0.977 -0.201",
                "v3: ? ? -0.201 0.974",
                "v4: 0.995 ? ? ?",
            ],
        ),
        (
            EIGEN,
            "eigen",
            ["eigenvalues: 6 1", "v1: -0.8944272 -0.4472136", "v2: 0.4472136 -0.8944272"],
        ),
    ],
    ids=["prcomp", "princomp", "eigen"],
)
def test_printouts_of_r(session, program, wanted, disguise):
    first, *answers, last = read_answers(f"mean = 1\n{disguise(session)}\nkeep = 2", ARRESTS)
    assert list(map(shown, answers)) == wanted
    assert {answer.pasted_from for answer in answers} == {program}
    assert (shown(first), shown(last), last.pasted_from) == ("mean: 1", "keep: 2", None)


def test_a_plain_command_names_its_output():
    mean, unnamed, matrix, squares = read_answers(PARTS, ARRESTS)
    assert shown(mean) == "mean: 7.788 170.760 65.540 21.232"
    assert shown(matrix).startswith("matrix: 18.970465 291.0624 4.386204 22.99141; 291.062367 ")
    assert "no name" in unnamed.message
    assert "no name" in squares.message


@pytest.mark.parametrize("form", [repr, lambda result: repr(tuple(result))])
def test_the_result_of_eigh(form):
    result = np.linalg.eigh([[1, -2, 0], [-2, 5, 0], [0, 0, 2]])
    answers = read_answers(f">>> np.linalg.eigh(S)\n{form(result)}", X3)
    assert shown(answers[0]) == "eigenvalues: 0.17157288 2.00000000 5.82842712"
    assert [answer.name for answer in answers[1:]] == ["v1", "v2", "v3"]
    assert {answer.pasted_from for answer in answers} == {"numpy"}
    vectors = [[float(spelt(entry.term)) for entry in answer.rows[0]] for answer in answers[1:]]
    assert np.allclose(vectors, result.eigenvectors.T)


@pytest.mark.parametrize("form", [repr, str])
def test_numpy_wraps_long_rows(form):
    values = np.random.default_rng(0).normal(size=(9, 9))
    matrix, scores = read_answers(f"S = {form(values)}\nscores1 =\n{form(values[0])}", X)
    rows = [[float(spelt(entry.term)) for entry in row] for row in matrix.rows + scores.rows]
    assert np.allclose(rows, [*values, values[0]], atol=1e-8)


L = sympy.Symbol("lambda")
SQUARE = np.array([[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("values", "wanted"),
    [
        ({"eigenvalues": [2.0, 0.1 + 0.2, 3]}, "eigenvalues: 2.0 0.3 3"),
        ({"eigenvalues": np.array([1.6, 1 + 0j])}, "eigenvalues: 1.6 1.0"),
        ({"eigenvalues": (None, Fraction(2, 5), float("nan"), pd.NA)}, "eigenvalues: ? 2/5 ? ?"),
        ({"lambda2": 1, "lambda1": "3 + 2√2 ≈ 5.83"}, "eigenvalues: 5.83 1"),
        ({"v1": np.array([[0.6], [-0.8]], "f")}, "v1: 0.6 -0.8"),
        ({"v1": sympy.Matrix([1, -1]) / sympy.sqrt(2)}, "v1: √2/2 -√2/2"),
        ({"v1": ["1/√2", "0.70..."]}, "v1: 1/√2 0.70…"),
        ({"matrix": sympy.Matrix([[5, 2], [2, 2]])}, "matrix: 5 2; 2 2"),
        ({"eigenvectors": SQUARE}, "v1: 1 3 | v2: 2 4"),
        ({"eigenvectors": SQUARE.tolist()}, "v1: 1 3 | v2: 2 4"),
        ({"eigenvectors": list(SQUARE)}, "v1: 1 2 | v2: 3 4"),
        ({"components_": SQUARE}, "v1: 1 2 | v2: 3 4"),
        ({"scores": pd.DataFrame(SQUARE)}, "scores1: 1 3 | scores2: 2 4"),
        ({"mean": pd.Series([8.0, 8.5], X)}, "mean: 8.0 8.5"),
        ({"polynomial": L**2 - 7 * L + 6}, "polynomial: (λ^2-7*λ+6)"),
        ({"polynomial": sympy.Matrix([[5, 2], [2, 2]]).charpoly()}, "polynomial: (λ^2-7*λ+6)"),
        ({"polynomial": sympy.Eq(L**2, 4)}, "polynomial: (λ^2-4)"),
        ({"proportions": "80%", "keep": np.int64(1), "sdev": None}, "proportions: 80% | keep: 1"),
        ({"keep": True, "v1": [1j], "S": np.ones((2, 2, 2)), "V": 1}, "keep! | v1! | matrix! | V!"),
    ],
)
def test_python_values(values, wanted):
    assert " | ".join(map(shown, answers_from_python(values, X))) == wanted


PIECES = sorted({*LINES.replace("⏎", " ").split(), *PRINCOMP.split(), *"\n ()[]{},;=±…"})
TEXTS = st.lists(st.sampled_from(PIECES) | st.sampled_from("\n =") | st.text(max_size=3)).map(
    "".join
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(["", "S = ", "v1 = ", "PC1 = ", "polynomial = ", "scores =\n"]), TEXTS)
def test_any_text_is_read_or_explained(start, text):
    for answer in read_answers(start + text, X):
        assert isinstance(answer, Answer) or answer.message.endswith((".", "?"))
        assert answer.line >= 1


@pytest.mark.parametrize("piece", ["1", "1, ", "(", "(1, 2) ", " ", "\n", "1 = ", "\\begin{"])
def test_long_text_is_read_quickly(piece):
    start = time.process_time()
    answers = read_answers(f"scores1 = {piece * 20_000}\nkeep = 1", X)
    assert shown(answers[-1]) == "keep: 1"
    assert time.process_time() - start < 3


def test_text_has_a_limit():
    (problem,) = read_answers(" " * (MAX_TEXT + 1), X)
    assert "2 MB" in problem.message
