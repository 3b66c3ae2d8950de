"""Matrices with parameters: each case against LAPACK, and the verdicts on symbolic answers."""

import json
from itertools import product

import numpy as np
import pytest
import sympy
from problems import typed

import pcaexplain as pe


def equicorrelation(size):
    return typed(np.where(np.eye(size), "1", "rho"))


TRIDIAGONAL = "sigma^2 sigma^2*rho 0; sigma^2*rho sigma^2 sigma^2*rho; 0 sigma^2*rho sigma^2"
SCALED_PAIR = "sigma1^2 rho*sigma1*sigma2; rho*sigma1*sigma2 sigma2^2"
FAMILIES = [
    *((equicorrelation(size), {}) for size in (2, 3, 4, 10)),
    (equicorrelation(3), {"assume": ["rho > 0", "rho != 1/2"]}),
    (TRIDIAGONAL, {}),
    (TRIDIAGONAL, {"standardize": True}),
    ("1 r 0 0; r 1 r 0; 0 r 1 r; 0 0 r 1", {}),
    ("1 rho rho^2; rho 1 rho; rho^2 rho 1", {}),
    ("1 r r^2 r^3; r 1 r r^2; r^2 r 1 r; r^3 r^2 r 1", {}),
    ("a b; b c", {}),
    ("a b; b c", {"standardize": True}),
    ("a b; b c", {"assume": ["a > c", "b > 0"]}),
    ("a b; b a", {}),
    ("a b b; b a b; b b a", {}),
    (SCALED_PAIR, {}),
    (SCALED_PAIR, {"standardize": True}),
    ("1 r 0; r 1 0; 0 0 3/2", {}),
    ("1 r 0 0; r 1 0 0; 0 0 1 s; 0 0 s 1", {}),
    ("a b 0; b c 0; 0 0 d", {}),
    ("a 0 0; 0 b 0; 0 0 c", {}),
    ("1 a; a a^2", {}),
    ("a^2 a*b a*c; a*b b^2 b*c; a*c b*c c^2", {}),
    ("t t t; t t t; t t t", {}),
    ("2 r; r 1", {}),
    ("1 1/2 r; 1/2 1 1/2; r 1/2 1", {}),
    ("1 r r; r 1 0; r 0 1", {}),
    ("k 1; 1 2", {}),
    ("1+t 1 1; 1 1+t 1; 1 1 1+t", {}),
    ("1 2*r; 2*r 4", {"standardize": True}),
    ("1 r; r 1", {"sd": "1 2"}),
    ("1 1/n; 1/n 1", {}),
    ("v", {}),
    ("r r^2; r^2 1/2", {}),
    ("1 sqrt(t); sqrt(t) 2", {}),
    ("3 r 3/10; r 3 3/10; 3/10 3/10 r", {}),
]
VALUES = sympy.S("[-1, -1/sqrt(2), -1/2, -1/3, -1/9, 0, 1/5, 1/2, 1/sqrt(2), 1, 2]")


def points(letters):
    random = np.random.default_rng(len(letters))
    grid = list(
        product(VALUES if len(letters) < 3 else VALUES[::5] + VALUES[7::2], repeat=len(letters))
    )
    return [dict(zip(letters, grid[i], strict=True)) for i in random.permutation(len(grid))[:60]]


def matrix_at(symbolic, point, options):
    """None unless the point is one that the problem allows."""
    squared = {s for entry in symbolic.diagonal() for s in entry.free_symbols if entry.has(s**2)}
    assumed = [
        sympy.sympify(a.replace("rho != 1/2", "Ne(rho, 1/2)")) for a in options.get("assume", [])
    ]
    matrix = symbolic.subs(point)
    if matrix.has(sympy.zoo, sympy.I) or not all(
        c.subs(point) for c in [*assumed, *(s > 0 for s in squared)]
    ):
        return None
    matrix = np.array(matrix, float) * (np.outer([1, 2], [1, 2]) if "sd" in options else 1)
    if options.get("standardize"):
        if np.diag(matrix).min() <= 0:
            return None
        matrix = matrix / np.sqrt(np.outer(np.diag(matrix), np.diag(matrix)))
    return matrix if np.linalg.eigvalsh(matrix)[0] > -1e-12 else None


@pytest.mark.parametrize("rows, options", FAMILIES)
def test_one_case_holds_at_each_allowed_value_and_agrees_with_lapack(rows, options):
    written = json.loads(pe.matrix(rows, **options).render("json"))["cases"]
    cases = [{key: sympy.sympify(value) for key, value in case.items()} for case in written]
    symbolic = sympy.Matrix([[sympy.sympify(e) for e in row.split()] for row in rows.split(";")])
    tested = 0
    for point in points(sorted(symbolic.free_symbols, key=str)):
        if (matrix := matrix_at(symbolic, point, options)) is None:
            continue
        (case,) = [case for case in cases if case["when"].subs(point)]
        values = np.array(sympy.Matrix(case["eigenvalues"]).subs(point), float).ravel()
        vectors = np.array(sympy.Matrix(case["eigenvectors"]).subs(point), float)
        assert values == pytest.approx(np.linalg.eigvalsh(matrix)[::-1], abs=1e-12)
        assert vectors @ vectors.T == pytest.approx(np.eye(len(values)), abs=1e-12)
        assert vectors.T * values @ vectors == pytest.approx(matrix, abs=1e-12)
        assert all(vector[abs(vector) > 1e-12][0] > 0 for vector in vectors)
        tested += 1
    assert tested


@pytest.mark.parametrize(
    "rows, options, words",
    [
        (equicorrelation(10), {}, "−1/9 ≤ ρ ≤ 1"),
        (TRIDIAGONAL, {}, "−1/√2 ≤ ρ ≤ 1/√2"),
        (TRIDIAGONAL, {"at": "rho=0.5"}, "The figures at ρ = 0.5"),
        ("1 ρ; ρ 1", {"assume": "|rho| < 1/2"}, "0 < ρ < 1/2"),
        ("a b; b c", {}, "(a + c ± √((a − c)² + 4b²))/2"),
        ("1 r 0; r 1 0; 0 0 1.5", {}, "special case r = 0.5"),
        ("1 r 0; r 2 r; 0 r 4", {"at": {"r": 0.3}}, "no usable formula"),
    ],
)
def test_it_says(rows, options, words):
    assert words in " ".join(pe.matrix(rows, **options).render().split())


def test_at_gives_a_result_beside_the_cases():
    walk = pe.matrix(equicorrelation(3), at="rho=0.3", project="1 2 3")
    assert walk.result.eigenvalues == pytest.approx([1.6, 0.7, 0.7]) and len(walk.cases) == 3


@pytest.mark.parametrize(
    "rows, options, message",
    [
        ("1 r 0; r 2 r; 0 r 4", {}, "no usable formula.*--at"),
        ("a b c; b d e; c e f", {}, "no usable formula.*--at"),
        ("1 r; s 1", {}, r"cell \(1, 2\) is r"),
        ("-1 r; r 1", {}, "No value of the parameters"),
        ("1 r; r 1", {"assume": "r > 2"}, "within what --assume allows"),
        ("1 r; r 1", {"assume": "q > 0"}, "q is not a parameter"),
        ("1 r; r 1", {"assume": "r"}, "compares nothing"),
        ("1 r; r 1", {"at": "r=2"}, "not a covariance matrix"),
        ("1 r; r 1", {"at": "r=0.5", "assume": "r < 0"}, "break what --assume says"),
        ("1 r; r 1", {"at": "0.5"}, "rho=0.3"),
        ("1 r; r 1", {"keep": 1}, "--at"),
        ("1 0; 0 1", {"at": "r=1"}, "no parameters"),
        ("1 lambda; lambda 1", {}, "needs the letter λ"),
    ],
)
def test_refusals(rows, options, message):
    with pytest.raises(pe.InputError, match=message):
        pe.matrix(rows, **options)


@pytest.mark.parametrize(
    "problem, text, verdict, words",
    [
        ({"r": "r"}, "eigenvalues = 1+r, 1-r", "correct", "0 ≤ r ≤ 1"),
        ({"r": "r"}, "eigenvalues = 1-r, 1+r", "correct", "−1 ≤ r ≤ 0"),
        ({"r": "r"}, "eigenvalues = 1+|r|, 1-abs(r)", "correct", "Correct."),
        ({"r": "r"}, "eigenvalues = 1+r^2, 1-r^2", "wrong", ""),
        ({"r": "r"}, "eigenvalues = 1, 1", "wrong", ""),
        ({"r": "r"}, "v1 = 1, 0", "wrong", ""),
        ({"r": "r"}, "polynomial = (1-lambda)^2 + r^2", "wrong", "sign slip"),
        ({"r": "r"}, "eigenvalues = 1+q, 1-q", "unreadable", "letter q"),
        ({"r": "r", "assume": "r > 0"}, "eigenvalues = 1-r, 1+r", "wrong", "out of order"),
        ({"r": "r", "at": "r=0.6"}, "eigenvalues = 1.6, 1-r", "correct", ""),
        ({"matrix": "a b; b a"}, "eigenvalues = a+b, a-b", "correct", "b > 0"),
    ],
)
def test_symbolic_answers(problem, text, verdict, words):
    (answer,) = pe.check(pe.problem(**problem), text).answers
    assert answer.verdict == verdict and words in answer.message


def test_the_answer_to_mathematics_stack_exchange_question_3813781():
    problem = pe.problem(matrix=equicorrelation(4), assume="rho > 0")
    vectors = {"v1": "1, 1, 1, 1", "v2": "1, -1, 0, 0", "v3": "1, 0, -1, 0", "v4": "1, 0, 0, -1"}
    values, *answers = pe.check(
        problem, eigenvalues="1+3*rho, 1-rho, 1-rho, 1-rho", **vectors
    ).answers
    assert values.verdict == "correct"
    for answer, cause in zip(answers, ["not-normalised"] * 2 + ["not-orthogonal"] * 2, strict=True):
        assert answer.verdict == "wrong" and cause in answer.causes


def test_a_homework_sites_tridiagonal_eigenvalues():
    answer = "sigma^2*(1+2*rho), sigma^2*(1-rho), sigma^2*(1-2*rho)"
    report = pe.check(pe.problem(matrix=TRIDIAGONAL, assume="rho > 0"), eigenvalues=answer)
    assert report.first_error == "eigenvalues"
