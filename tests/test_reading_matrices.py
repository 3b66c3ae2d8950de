"""Matrices as people type, paste and pass them. The printouts are real ones."""

import io
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from pcaexplain.errors import InputError
from pcaexplain.notation.exact import constant
from pcaexplain.notation.parser import parse
from pcaexplain.reading import decoding
from pcaexplain.reading.grids import split_grid
from pcaexplain.reading.matrices import parse_matrix, read_matrix, read_number, read_vector

TWO = [[5, 2], [2, 2]]
THREE = [[1, -2, 0], [-2, 5, 0.5], [0, 0.5, 2]]
CORRELATION = [[1, 0.6], [0.6, 1]]
IRIS = [[0.686, -0.042, 1.274], [-0.042, 0.19, -0.33], [1.274, -0.33, 3.116]]
XY = ("x", "y")
ABC = ("a", "b", "c")
BIRD = ("body mass", "wing span")
R_NAMES = ("Sepal.Length", "Sepal.Width", "Petal.Length")
PANDAS_NAMES = ("sepal length (cm)", "sepal width (cm)", "petal length (cm)")

R_PLAIN = """\
     [,1] [,2]
[1,]    5    2
[2,]    2    2
"""
R_WRAPPED = """\
> round(cov(iris[1:3]),
+       3)
             Sepal.Length Sepal.Width
Sepal.Length        0.686      -0.042
Sepal.Width        -0.042       0.190
Petal.Length        1.274      -0.330
             Petal.Length
Sepal.Length        1.274
Sepal.Width        -0.330
Petal.Length        3.116
>
"""
R_WRAPPED_UNNAMED = """\
     [,1] [,2] [,3]
[1,]    2    1    1
[2,]    1    2    1
[3,]    1    1    2
[4,]    1    1    1
     [,4]
[1,]    1
[2,]    1
[3,]    1
[4,]    2
"""
R_SPACED = """\
          body mass wing span
body mass         5         2
wing span         2         2
"""
NUMPY_WRAPPED = """\
[[ 0.686 -0.042
   1.274]
 [-0.042  0.19
  -0.33 ]
 [ 1.274 -0.33
   3.116]]
"""
NUMPY_REPR = """\
array([[ 0.686, -0.042,  1.274],
       [-0.042,  0.19 , -0.33 ],
       [ 1.274, -0.33 ,  3.116]], dtype=float32)
"""
PANDAS = """\
                   sepal length (cm)  sepal width (cm)  petal length (cm)
sepal length (cm)              0.686            -0.042              1.274
sepal width (cm)              -0.042             0.190             -0.330
petal length (cm)              1.274            -0.330              3.116
"""
PANDAS_WRAPPED = """\
                   sepal length (cm)  sepal width (cm)  \\
sepal length (cm)              0.686            -0.042
sepal width (cm)              -0.042             0.190
petal length (cm)              1.274            -0.330

                   petal length (cm)
sepal length (cm)              1.274
sepal width (cm)              -0.330
petal length (cm)              3.116
"""
POLARS = """\
shape: (2, 2)
┌─────┬─────┐
│ x   ┆ y   │
│ --- ┆ --- │
│ i64 ┆ i64 │
╞═════╪═════╡
│ 5   ┆ 2   │
│ 2   ┆ 2   │
└─────┴─────┘
"""
MATLAB_BLOCKS = """\
>> S

S =

   1.0e+03 *

  Columns 1 through 2

    0.0010   -0.0020
   -0.0020    0.0050
         0    0.0005

  Column 3

         0
    0.0005
    0.0020
"""

# (values, names, the texts that spell them)
TEXTS = [
    (TWO, None, ["5 2; 2 2", "5,2;2,2", "5, 2; 2, 2;", "S = 5 2; 2 2", "5; 2 2", "5 2;\n2 2"]),
    (TWO, None, ["[[5,2],[2,2]]", "{{5,2},{2,2}}", "((5,2),(2,2))", "[5 2]\n[2 2]", "(5,2),(2,2)"]),
    (TWO, None, ["S = [5 2; 2 2];", "[5, 2\n 2, 2]", "(5 2; 2 2)", "[5 ...\n 2; 2 2]"]),
    (TWO, None, ["[[5. 2.]\n [2. 2.]]", "Matrix([[5, 2], [2, 2]])", "[[5 2]; [2 2]]"]),
    (TWO, None, ["import numpy as np\nS = np.array([[5, 2],\n  [2, 2],\n])"]),
    (TWO, None, ["np.matrix('5 2; 2 2')"]),
    (TWO, None, [">>> S\narray([[5, 2],\n       [2, 2]])", "Out[3]: array([[5, 2], [2, 2]])"]),
    (TWO, None, ["matrix(c(5,2,2,2), 2)", "> S <- matrix(c(5, 2,\n+ 2, 2), ncol = 2, byrow = T)"]),
    (TWO, None, ["rbind(c(5, 2), c(2, 2))", R_PLAIN, "## " + R_PLAIN.replace("\n[", "\n## [")]),
    (TWO, None, ["   0  1\n0  5  2\n1  2  2", ",0,1\n0,5,2\n1,2,2", "S =\n\n   5   2\n   2   2\n"]),
    (TWO, None, ["5\t2\r\n\r\n2\t2\r\n", "5,2,\n2,2,\n"]),
    (TWO, None, ["5;2\n2;2", "5\xa02\n2\xa02", "5\t\t2\n2\t\t2"]),
    (TWO, None, ["Covariance matrix\n5 2\n2 2", "# n = 50\n5 2\n2 2", "Exercise 8.1\n5 2; 2 2"]),
    (TWO, None, ["Birds, May 5, 2020\n5 2\n2 2\nSource: field notes", '"5","2"\n"2","2"']),
    (TWO, None, ["⎡5  2⎤\n⎣2  2⎦", "S = ⎡ 5  2 ⎤\n    ⎣ 2  2 ⎦", "| 5 | 2 |\n| 2 | 2 |"]),
    (TWO, None, [r"\begin{pmatrix}5&2\\2&2\end{pmatrix}", r"\begin{bmatrix}5&2\ 2&2\end{bmatrix}"]),
    (TWO, None, [r"$S = \left(\begin{array}{cc} 5 & 2 \\[2pt] 2 & 2 \\ \end{array}\right).$"]),
    (
        TWO,
        None,
        ["$$\n\\Sigma = \\frac12\n\\begin{pmatrix}\n10 & 4 \\\\\n4 & 4\n\\end{pmatrix}\n$$"],
    ),
    (TWO, None, ["1/2 * [10 4; 4 4]", "0.5*np.array([[10, 4], [4, 4]])"]),
    (TWO, XY, ["x y\n5 2\n2 2", "x y; 5 2; 2 2"]),
    (TWO, XY, ["x 5 2\ny 2 2", "x y\nx 5 2\ny 2 2", "x 5\ny 2 2"]),
    (TWO, XY, [",x,y\nx,5,2\ny,2,2", "name;x;y\nx;5;2\ny;2;2", "x y\n1 5 2\n2 2 2", POLARS]),
    (TWO, XY, ["| | x | y |\n|---|--:|--:|\n| **x** | 5 | 2 |\n| **y** | 2 | 2 |"]),
    (TWO, XY, ["Table 1\n\nx y\n5 2\n2 2", "x y\n5 2\n2", "1 2\nx 5\ny 2 2"]),
    (TWO, ("V1", "V2"), ['"","V1","V2"\n"1",5,2\n"2",2,2', '"V1" "V2"\n"1" 5 2\n"2" 2 2']),
    (TWO, BIRD, [R_SPACED, "body mass,wing span\n5,2\n2,2", '"body mass" "wing span"\n5 2\n2 2']),
    (TWO, ("Größe, cm", "Item 2"), ['"Größe, cm",Item 2\n5,2\n2,2']),
    (TWO, BIRD, ['"body\nmass",\x1b[32mwing span\x1b[0m\n5,2\n2,2']),
    (TWO, None, ["## Part 1\n## Task 2\n5 2\n2 2", "2024 results\n5 2\n2 2", "S = 5 2\n 2 2"]),
    (TWO, None, ["S = [[5,2],[2,2]]  # by hand", "[5 2; % first row\n 2 2]"]),
    (TWO, ("Item 1", "Item 2"), ["    Item 1  Item 2\nItem 1  5  2\nItem 2  2  2"]),
    (TWO, XY, ["name,x,y\n,-,-\nx,5,2\ny,2,2"]),
    (TWO, ("2019", "2020"), [",2019,2020\n2019,5,2\n2020,2,2"]),
    (THREE, None, ["1 -2 0; -2 5 .5; 0 .5 2", "1 −2 0; −2 5 ½; 0 1/2 2", MATLAB_BLOCKS]),
    (THREE, None, ["1; -2 5; 0 .5 2", "1 -2 0; 5 .5; 2"]),
    (THREE, None, ["1,,\n-2,5,\n0,.5,2", "1,-2,0\n,5,.5\n,,2"]),
    (THREE, None, ["1\t-2\t0\n\t5\t0,5\n\t\t2"]),
    (THREE, None, ["    ⎡ 1  −2    0⎤\nS = ⎢−2   5  1/2⎥\n    ⎣ 0  .5  2⎦"]),
    (THREE, ABC, ["a b c\n1\n-2 5\n0 .5 2"]),
    (THREE, ABC, ["a 1\nb -2 5\nc 0 .5 2", ",a,b,c\na,1,-2,0\nb,,5,.5\nc,,,2"]),
    (CORRELATION, None, ["1 0,6; 0,6 1", "1;0,6\n0,6;1", "1,000 0,600\n0,600 1,000", "1\n0,6 1"]),
    (CORRELATION, None, ['1,"0,6"\n"0,6",1', "[1 0,6; 0,6 1]"]),
    (CORRELATION, None, ["1,0.6;0.6,1", "100% 60%; 60% 100%"]),
    ([[1200.5, 3], [3, 2000]], None, ["1,200.5 3; 3 2,000"]),
    ([[1200.5, 3], [3, 2000]], None, ["1.200,5;3\n3;2.000", "1 200,5;3\n3;2000"]),
    ([[3, 1], [1, 3]], None, ["1 + sqrt(4), 1; 1, 3"]),
    ([[3, 1], [1, 3]], None, ["1 + sqrt(4) 1; 1 (4 - 1)", "(1+2) 1; 1 (1+2)"]),
    (IRIS, None, [NUMPY_WRAPPED, NUMPY_REPR]),
    (IRIS, R_NAMES, [R_WRAPPED]),
    (IRIS, PANDAS_NAMES, [PANDAS, PANDAS_WRAPPED, PANDAS.strip()]),
    ((np.eye(4) + 1).tolist(), None, [R_WRAPPED_UNNAMED]),
    ([[4]], None, ["4", "[4]", "[[4]]", "sqrt(16)", "(1+1)(1+1)", "     [,1]\n[1,]    4"]),
    ([[1, 3, 5], [2, 4, 6]], None, ["1 3 5; 2 4 6", "matrix(c(1,2,3,4,5,6), 2)"]),
    ([[1, 3, 5], [2, 4, 6]], ABC, ["a b c\n1 3 5\n2 4 6"]),
    ([[1, 2], [3, 4], [5, 6]], XY, ["x y\n1 2\n3 4\n5 6", "x y\nAnn 1 2\nBob 3 4\nCal 5 6"]),
]


def values(typed):
    return [[float(constant(term)) for term in row] for row in typed.entries]


def terms(rows):
    return [[parse(cell) for cell in row.split()] for row in rows.split(";")]


@pytest.mark.parametrize(
    ("text", "expected", "names"),
    [(text, expected, names) for expected, names, texts in TEXTS for text in texts],
)
def test_text(text, expected, names):
    typed = read_matrix(text)
    assert (values(typed), typed.names) == (expected, names)


@pytest.mark.parametrize(
    ("text", "expected", "names"),
    [
        ("1 rho; rho 1", "1 ρ; ρ 1", None),
        ("a b; b c", "a b; b c", None),
        ("a; b c", "a b; b c", None),
        ("a b c; b 1 0; c 0 1", "a b c; b 1 0; c 0 1", None),
        ("x y\n1 r\nr 1", "1 r; r 1", XY),
        ("x y\na b\nb c", "a b; b c", XY),
        ("x 1 r; y r 1", "1 r; r 1", XY),
        ("1 1 - r; 1 - r 1", "1 1-r; 1-r 1", None),
        ("σ1^2 ρσ1σ2; ρσ1σ2 σ2^2", "σ1^2 ρσ1σ2; ρσ1σ2 σ2^2", None),
        (r"\sigma^2\begin{pmatrix}1&\rho\\\rho&1\end{pmatrix}", "σ^2 σ^2ρ; σ^2ρ σ^2", None),
    ],
)
def test_parameters(text, expected, names):
    typed = read_matrix(text)
    assert (typed.entries.tolist(), typed.names) == (terms(expected), names)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ([[5, 2.0], (Fraction(1, 3), Decimal("0.60"))], "5 2; 1/3 0.60"),
        ([[0.1 + 0.2, -0.0], ["1/√2", 1e-20]], "0.3 0; 1/√2 1e-20"),
        ([[5], [2, 2]], "5 2; 2 2"),
        (np.array(CORRELATION, np.float32), "1 0.6; 0.6 1"),
        (np.array(TWO), "5 2; 2 2"),
        ([np.array([5, 2]), np.array([2, 2])], "5 2; 2 2"),
        (sympy.Matrix([[sympy.sqrt(2) / 2, 0.6], [sympy.Symbol("rho"), -1]]), "√2/2 0.6; ρ -1"),
        (4, "4"),
        (np.array(0.5), "0.5"),
    ],
)
def test_python_objects(source, expected):
    assert repr(read_matrix(source).entries.tolist()) == repr(terms(expected))


@pytest.mark.parametrize("library", ["pandas", "polars"])
@pytest.mark.parametrize("labels", [{}, {"name": ["x", "y"]}])
def test_frames(library, labels):
    frame = pytest.importorskip(library).DataFrame({**labels, "x": [1.0, 0.6], "y": [0.6, 1.0]})
    typed = read_matrix(frame)
    assert (values(typed), typed.names) == (CORRELATION, XY)


def test_pandas_index():
    pandas = pytest.importorskip("pandas")
    assert read_matrix(pandas.DataFrame(TWO)).names is None
    with pytest.raises(InputError, match="same order"):
        read_matrix(pandas.DataFrame(TWO, ["y", "x"], ["x", "y"]))
    assert read_vector(pandas.Series([1, 2.5], XY), "--sd") == terms("1 2.5")[0]


@pytest.mark.parametrize(
    ("source", "places"),
    [
        ("5. 2; 2 1/2", None),
        ("1 0.60; 0.6 1", 2),
        ("1 60%; 60% 1", 2),
        (MATLAB_BLOCKS, 1),
        (np.eye(20) + 0.125, 3),
        (np.eye(20), None),
    ],
)
def test_places(source, places):
    assert read_matrix(source).places == places


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "empty"),
        ("[]", "no entries"),
        ("# nothing", "no entries"),
        ("5 2; 2", "Row 2 has 1 entry, but row 1 has 2"),
        ("1 2 3; 4 5; 6 7 8", "Row 2 has 2 entries, but row 1 has 3"),
        ("5 2; 2 2..0", 'Row 2, column 2: Cannot read "2..0"'),
        ("five 2; 2 2", 'Row 1, column 1: Cannot read "five"'),
        ("5 2; two 2", 'Row 2, column 1: Cannot read "two"'),
        ("1 cor; cor 1", 'Row 1, column 2: Cannot read "cor"'),
        ("height 5\nweight abc 2", 'Cannot read "abc"'),
        ("1 0 0; 0 1 0; 0 0 1; abc def 1", 'Row 4, column 1: Cannot read "abc"'),
        ("1 NA; NA 1", "Row 1, column 2.*missing"),
        ("#DIV/0!,2\n2,2", "Row 1, column 1.*DIV"),
        ("1,,0\n0,1,0\n0,0,1", "Row 1, column 2: The cell is blank"),
        (",0.6,0.4\n0.6,1,0.3\n0.4,0.3,1", "Row 1, column 1: The cell is blank"),
        ("1,(0.6)\n(0.6),1", "for a negative number"),
        ("[[5,2],[2,2]", "never closed"),
        ("[5 2; 2 2", "never closed"),
        ("[[[1]]]", "three deep"),
        ("np.array([[5,2],[2,2]])/3", "after the matrix"),
        ("[[5,2],[2,2]]\n[[1,0],[0,1]]", "three deep"),
        ("5 - 2; - 2 5", "one entry or two"),
        ("1,200 300; 300 2,500", "decimal comma or a thousands"),
        ("x y\ny 5 2\nx 2 2", "same order"),
        ("x y z\n5 2\n2 2", "3 names"),
        ("height,weight,age\n0.5\n0.3,0.4", "with its diagonal"),
        ("age,age\n5,2\n2,2", 'named "age"'),
        (str(np.eye(40)), "abridged"),
        (repr(np.eye(40)), "abridged"),
        (r"\begin{pmatrix}1&\cdots&0\\0&\cdots&1\end{pmatrix}", "abridged"),
        (r"\begin{pmatrix}5&2\\2&2", "Paste all"),
        (r"\begin{pmatrix}5&2\\2&2\end{pmatrix}^{-1}", "after the matrix"),
        ("matrix(c(5,2,2), 2)", "do not fill"),
        ("1 " * 2501, "limit is 2,500"),
        ("1 " * 100_000, "limit is 2,500"),
        (np.zeros((1, 2501)), "limit is 2,500"),
        ("1/0 " * 13, 'Row 1, column 1: Cannot use "1/0"'),
        ([], "no entries"),
        ([[1, True], [0, 1]], "Row 1, column 2: True is a truth value"),
        (np.eye(2, dtype=bool), "Row 1, column 1.*truth value"),
        ([[1, 1j], [0, 1]], "Row 1, column 2.*complex"),
        ([[1, 0], [None, 1]], "Row 2, column 1.*missing"),
        ([[1, 0], ["one", "two"]], "Row 2, column 1"),
        (np.array([[1, np.nan], [0, 1]]), "Row 1, column 2.*missing"),
        (np.diag([1] * 19 + [np.inf]), "Row 20, column 20.*infinite"),
        (np.ma.masked_equal(TWO, 5), "Row 1, column 1.*missing"),
        (np.zeros((2, 2, 2)), "3 dimensions"),
        ([[[1]]], "Remove a level"),
        ([[10**5000]], "500 characters"),
        (sympy.Matrix([[sympy.I]]), "real fractions"),
        ({"a": 1}, "not a number"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "object",
)
def test_refusals(source, cause):
    with pytest.raises(InputError, match=cause):
        read_matrix(source)


@pytest.mark.parametrize(("separator", "mark"), [(" ", "."), (",", "."), (";", ","), (" ", ",")])
@pytest.mark.parametrize("triangle", [False, True])
def test_large_text_has_the_same_layouts(separator, mark, triangle):
    half = np.random.default_rng(0).normal(size=(150, 150))
    expected, names = half + half.T, tuple(f"gene{i}" for i in range(150))
    lines = ["Covariances of the genes", separator.join(names)]
    for i, row in enumerate(expected):
        cells = [f"{x:.18e}".replace(".", mark) for x in row[: i + 1 if triangle else None]]
        lines.append(separator.join([names[i], *cells]))
    typed = read_matrix("\n".join(lines))
    assert np.array_equal(typed.entries, expected)
    assert typed.names == names


def test_large_matrices_hold_floats():
    assert read_matrix(np.eye(12)).entries.dtype == object
    assert read_matrix([[0.5] * 13] * 13).entries.tolist() == [[0.5] * 13] * 13
    assert read_matrix([["1/4"] * 13] * 13).entries.tolist() == [[0.25] * 13] * 13
    assert read_matrix(np.full((13, 13), 0.6, np.float32)).entries.tolist() == [[0.6] * 13] * 13


@pytest.mark.parametrize(
    "source",
    [
        *("1 2.5 -3", "1,2.5,-3", "(1, 2.5, -3)", "c(1,2.5,-3)", "[1; 2.5; -3]", "1\n2.5\n-3"),
        *("1 2,5 -3", "1; 2,5; -3", "[1] 1 2.5\n[3] -3", "array([ 1. ,  2.5, -3. ])"),
        "Sepal.Length  Sepal.Width Petal.Length \n   1    2.5    -3 ",
        "height    1.0\nweight    2.5\nage   -3.0\ndtype: float64",
        *([1, 2.5, -3], np.array([1, 2.5, -3]), sympy.Matrix([1, 2.5, -3])),
    ],
)
def test_vectors(source):
    assert read_vector(source, "--mean") == terms("1 2.5 -3")[0]


def test_a_long_vector():
    assert read_vector("7 " * 2500, "--sd") == [parse("7")] * 2500


@pytest.mark.parametrize(
    ("source", "expected"),
    [("-1/2", "-1/2"), ("0,6", "0.6"), ("-0,625", "-0.625"), (0.6, "0.6"), (Fraction(3, 5), "3/5")],
)
def test_numbers(source, expected):
    assert read_number(source, "--r") == parse(expected)


@pytest.mark.parametrize(
    ("read", "source", "cause"),
    [
        (read_vector, "1 two 3", '--x, entry 2: Cannot read "two"'),
        (read_vector, "1 2; 3 4", "--x has several rows"),
        (read_vector, "", "--x.*empty"),
        (read_number, "high", '--x: Cannot read "high"'),
        (read_number, [1, 2], "--x: A list"),
        (read_number, True, "--x.*truth value"),
    ],
)
def test_options_are_named_in_refusals(read, source, cause):
    with pytest.raises(InputError, match=cause):
        read(source, "--x")


@pytest.mark.parametrize(
    ("saved_in", "told"),
    [("utf-8", None), ("utf-8-sig", None), ("utf-16", None), ("cp1252", None), ("cp850", "cp850")],
)
def test_files(tmp_path, saved_in, told):
    path = tmp_path / "S.csv"
    path.write_bytes("Größe;Maß\r\n1;0,6\r\n0,6;1\r\n".encode(saved_in))
    for source in (path, str(path)):
        typed = read_matrix(source, told)
        assert (values(typed), typed.names) == (CORRELATION, ("Größe", "Maß"))


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"5 2\n2 2\n")))
    assert values(read_matrix("-")) == TWO


@pytest.mark.parametrize(
    ("name", "content", "encoding", "cause"),
    [
        ("my matrix.csv", None, None, "no file"),
        ("data/cov", None, None, "no file"),
        (".", None, None, "folder"),
        ("S.txt", b"", None, "empty"),
        ("S.xlsx", b"PK\x03\x04\x14\x00", None, "damaged"),
        ("S.txt", b"1 " * 100, None, "larger than"),
        ("S.txt", b"\xff", "utf-8", "not in utf-8"),
        ("S.txt", b"1", "klingon", "no encoding"),
    ],
)
def test_file_refusals(tmp_path, monkeypatch, name, content, encoding, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(decoding, "MAX_BYTES", 100)
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_matrix(name, encoding)


def test_a_grid_keeps_names_and_inner_blanks():
    assert split_grid(",x,y,\na,,?\n") == [["", "x", "y"], ["a", "", "?"]]


def test_typed_rows_import_nothing_heavy():
    script = (
        "import sys; from pcaexplain.reading.matrices import read_matrix; read_matrix('5 2; 2 2');"
        "print(*{'bs4', 'sympy', 'pandas'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []


PIECES = [*"0125 \n\t,;.-+/|&[](){}\"'#=⎡⎤xy", "name", "c(", "matrix(", "[1,]", "[,1]", "\\\\"]
PIECES += ["\\begin{pmatrix}", "\\end{pmatrix}", "Column 1\n", "1.0e+03 *\n", "> ", "## "]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_a_matrix_or_a_reason(text):
    try:
        typed = parse_matrix(text)
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert typed.entries.ndim == 2
        assert typed.names is None or len(typed.names) == typed.entries.shape[1]
