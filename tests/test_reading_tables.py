"""Tables as people type, save and pass them. Files are read by every route."""

import io
import random
import subprocess
import sys
from datetime import date
from fractions import Fraction

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest
import sympy

from pcaexplain import progress
from pcaexplain.errors import InputError
from pcaexplain.reading import tables, workbooks
from pcaexplain.reading.matrices import read_matrix
from pcaexplain.reading.tables import batches, bulk, read_table, transposed
from pcaexplain.reading.tables.blocks import joined

POINTS = [[4, 11], [8, 4], [13, 5]]
DECIMALS = [[1234.5, -2], [0.25, 3], [7, 4.5]]
XY = ("x", "y")
PEOPLE = ["Ann", "Bob", "Cy"]
BODY = "4,11\n8,4\n13,5\n"
NAMED = "Ann,4,11\nBob,8,4\nCy,13,5\n"
LONG = "".join(f"r{i},{i % 7}.5,{i % 11}\n" for i in range(1500))


@pytest.fixture(params=["small", "by columns", "by cells", "line by line"])
def saved(request, tmp_path, monkeypatch):
    """Saves a text, to be read by one of the routes."""
    if request.param != "small":
        monkeypatch.setattr(tables, "LARGE_BYTES", 0)
        monkeypatch.setattr(tables, "MOST_EXACT_ROWS", -1)
    if request.param == "by cells":
        monkeypatch.setattr(bulk, "WIDE", 0)

    def save(content):
        if request.param == "line by line":
            monkeypatch.setattr(bulk, "PIECE", 1 + len(content) // 20)
            monkeypatch.setattr(batches, "BATCH_CELLS", 1)
        path = tmp_path / "data.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def whole(source, **options):
    table = read_table(source, **options)
    return table, joined(list(table.blocks()))


def read(source, **options):
    table, block = whole(source, **options)
    return block.values.astype(float).tolist(), table.names, block.labels


def each(cases):
    return [(source, tuple(expected)) for *expected, sources in cases for source in sources]


def short(value):
    return repr(value)[:40] if isinstance(value, str | bytes) else type(value).__name__


# (values, names, labels, the texts that spell them)
FILES = [
    (POINTS, None, None, [BODY, "4 11\n8 4\n13 5", "4;11\r\n8;4\r\n13;5", "4\t11\r8\t4\r13\t5\r"]),
    (POINTS, None, None, [f"Survey\n\n{BODY}", f"Survey of 2024,\n{BODY}", f"# n = 3\n{BODY}"]),
    (POINTS, None, None, ["4 11; 8 4; 13 5\n", "4 11;\n8 4;\n13 5", "4,11;\n8,4;\n13,5"]),
    (POINTS, None, None, ["[[ 4 11]\n [ 8  4]\n [13  5]]", "(4,11),\n(8,4),\n(13,5)"]),
    (POINTS, None, None, ["X = np.array([[4, 11],\n [8, 4],\n [13, 5]])", "[4,11;\n8,4;\n13,5]"]),
    (POINTS, None, None, ["Exercise 3\n4 11\n8 4\n13 5", "Marks of the class\n4 11\n8 4\n13 5"]),
    (POINTS, XY, None, [f"x,y\n{BODY}", f"\ufeffx,y\n\n{BODY}\n,\n,\n", f"# x,y\n{BODY}"]),
    (POINTS, XY, None, ["sep=;\nx;y\n4;11\n8;4\n13;5", "x,y,\n4,11,\n8,4,\n13,5,"]),
    (POINTS, XY, None, ["x,y\n4,11,\n8,4,\n13,5,", ",x,y\n,4,11\n,8,4\n,13,5"]),
    (POINTS, XY, None, [" x , y \n 4 , 11 \n 8 , 4 \n  \n 13 , 5 ", "# x y\n4 11\n8 4\n13 5"]),
    (POINTS, XY, None, ['"x","y"\n"4","11"\n"8","4"\n"13","5"', "x|y\n4|11\n8|4\n13|5"]),
    (POINTS, XY, None, [f"Title,\nRows:,3\nExported,2024-01-31\n\nx,y\n{BODY}Source: Ng, 2020"]),
    (POINTS, XY, None, [f"x,y\ncm,kg\n{BODY}", f"Sizes,\nx,y\n{BODY}* provisional,\n"]),
    (POINTS, XY, None, ["| x | y |\n|--|--|\n| 4 | 11 |\n| 8 | 4 |\n| 13 | 5 |"]),
    (POINTS, XY, None, [f"```csv\nx,y\n{BODY}```", "x,y\n$4,11 €\n8e0,４\n26/2,500%"]),
    (POINTS, XY, None, [f"x,y\n{BODY}Total,20", "x y\n4 11\n8 4\n13 5\nSum 25 20"]),
    (POINTS, XY, None, ["x,y,\n4,11,\n8,4,8.33\n13,5,"]),
    (POINTS, XY, ["1", "2", "3"], ['"","x","y"\n"1",4,11\n"2",8,4\n"3",13,5']),
    (POINTS, XY, ["1", "2", "3"], ['"x" "y"\n"1" 4 11\n"2" 8 4\n"3" 13 5']),
    (
        POINTS,
        XY,
        ["1", "2", "3"],
        ["No.,x,y\n1,4,11\n2,8,4\n3,13,5", "#,x,y\n1,4,11\n2,8,4\n3,13,5"],
    ),
    (POINTS, XY, ["0", "2", "7"], ["Unnamed: 0,x,y\n0,4,11\n2,8,4\n7,13,5"]),
    (POINTS, XY, ["0", "2", "7"], ["x,y\n0,4,11\n2,8,4\n7,13,5", "x,y,ID\n4,11,0\n8,4,2\n13,5,7"]),
    (
        POINTS,
        XY,
        PEOPLE,
        [f"name,x,y\n{NAMED}", f"x,y\n{NAMED}", "x y\nAnn 4 11\nBob 8 4\nCy 13 5"],
    ),
    (POINTS, XY, PEOPLE, ["id,sex,x,y,who\n1,F,4,11,Ann\n2,M,8,4,Bob\n3,M,13,5,Cy"]),
    (POINTS, XY, PEOPLE, [f"name,x,y\n{NAMED}Total,25,20\nMean,8.3,6.7\nNote: rounded,,"]),
    (POINTS, XY, PEOPLE, [f"name,x,y\nTotal,25,20\n{NAMED}", f"name,x,y\n{NAMED}Sum,#REF!,"]),
    (POINTS, XY, PEOPLE, ["name,x,y\nAnn,4,11\nBob,8,4\nSubtotal,12,15\nCy,13,5"]),
    (POINTS, XY, PEOPLE, ["name,x,y,tags\nAnn,4,11,a|b\nBob,8,4,a;b|c\nCy,13,5,b|c"]),
    (POINTS, XY, ["BP", "Total", "Eni"], ["firm,x,y\nBP,4,11\nTotal,8,4\nEni,13,5\nTotal,25,20"]),
    (POINTS, XY, ["a, b", 'c "d"', "e f"], ['n,x,y\n"a, b",4,11\n"c ""d""",8,4\n"e\nf",13,5']),
    (POINTS, XY, ['5" nail', "NA", "#1"], ['part,x,y\n5" nail,4,11\nNA,8,4\n#1,13,5']),
    (
        POINTS,
        XY,
        ["New York", "Ohio", "New Mexico"],
        ["x y\nNew York 4 11\nOhio 8 4\nNew Mexico 13 5"],
    ),
    (POINTS, XY, ["Fiat", "500", "Seat"], ["car,x,y\nFiat,4,11\n500,8,4\nSeat,13,5"]),
    (POINTS, XY, ["Zoë", "Bob", "Cy"], ["name,x,y\nZoe\u0308,4,11\n Bob ,8,4\nCy,13,5"]),
    (POINTS, XY, ["A b", "C d", "E f"], ["     x  y\nA b  4 11\nC d  8  4\nE f 13  5"]),
    (POINTS, XY, PEOPLE, [str(pl.read_csv(f"n,x,y\n{NAMED}".encode()))]),
    (POINTS, XY, ["Exercise", "Rest", "Sleep"], ["a,x,y\nExercise,4,11\nRest,8,4\nSleep,13,5"]),
    (POINTS, XY, ["< 18", "18-65", "> 65"], ["age,x,y\n< 18,4,11\n18-65,8,4\n> 65,13,5"]),
    (POINTS, XY, PEOPLE, ["> d\n     x  y\nAnn  4 11\nBob  8  4\nCy  13  5\n> "]),
    (POINTS, None, PEOPLE, [NAMED, f",0,1\n{NAMED}"]),
    (POINTS, ("2019", "2020"), PEOPLE, [f",2019,2020\n{NAMED}", f"who,2019,2020\n{NAMED}"]),
    (POINTS, ("400", "410"), PEOPLE, [f"sample,400,410\n{NAMED}", f"400,410\n{NAMED}"]),
    (POINTS, ("100m", "400m"), None, [f"100m,400m\n{BODY}"]),
    (POINTS, ("age", "2020"), None, [f"age,2020\n{BODY}"]),
    (
        POINTS,
        ("a b", "c d"),
        ["0", "1", "2"],
        ["   a b  c d\n0    4   11\n1    8    4\n2   13    5"],
    ),
    ([[1, 4], [2, 8], [3, 13]], XY, None, ["x,y\n1,4\n2,8\n3,13"]),
    ([[1.5], [2], [4]], ("x",), None, ["x\n1.5\n2\n4", 'x\n"1,5"\n2\n4', "My title\nx\n1.5\n2\n4"]),
    (DECIMALS, XY, None, ["x;y\n1234,5;-2\n0,25;3\n7;4,5", "x;y\n1.234,5;−2\n0,25;3\n7;4,5"]),
    (
        DECIMALS,
        XY,
        None,
        ['x,y\n"1,234.5",-2\n.25,3\n7,4.5', "x\ty\n1\xa0234,5\t-2\n0,25\t3\n7\t4,5"],
    ),
    (DECIMALS, XY, None, ["x y\n1234,5 -2\n0,25 3\n7 4,5", "x;y\n1'234.5;-2\n0.25;3\n7;4.5"]),
    ([[1234, 0.5], [2345, 1]], XY, None, ["x;y\n1.234;0,5\n2.345;1"]),
    ([[1.234, 2.345], [3.456, 4.567]], None, None, ["1,234;2,345\n3,456;4,567"]),
    ([[0.5] * 3] * 4, None, None, ["0,1,2\n" + "0.5,0.5,0.5\n" * 4]),
]


@pytest.mark.parametrize(("text", "expected"), each(FILES), ids=short)
def test_files(saved, text, expected):
    assert read(saved(text)) == expected


SOURCES = [
    (POINTS, None, None, ["4 11; 8 4; 13 5", "(4,11), (8,4), (13,5)", "[[4,11],[8,4],[13,5]]"]),
    (POINTS, None, None, ["4,11;8,4;13,5", "4 11; 8 4\n13 5", POINTS, sympy.Matrix(POINTS)]),
    (POINTS, None, None, [np.array(POINTS), pd.DataFrame(POINTS), [np.array(p) for p in POINTS]]),
    (POINTS, XY, None, ["x y; 4 11; 8 4; 13 5", [XY, *POINTS], pd.DataFrame(POINTS, columns=XY)]),
    (POINTS, XY, None, [{"x": [4, 8, 13], "y": ("11", 4, 5.0)}]),
    (POINTS, XY, None, [[dict(zip(XY, point, strict=True)) for point in POINTS]]),
    (
        POINTS,
        XY,
        PEOPLE,
        [pd.DataFrame(POINTS, PEOPLE, XY), pl.read_csv(f"n,x,y\n{NAMED}".encode())],
    ),
    (POINTS, XY, PEOPLE, [pd.DataFrame([*POINTS, [25, 20]], [*PEOPLE, "Total"], XY)]),
    (POINTS, XY, ["7", "8", "3"], [pd.DataFrame(POINTS, pd.Index([7, 8, 3], name="year"), XY)]),
    (
        [[1], [2], [4]],
        None,
        None,
        ["1; 2; 4", [1, 2, 4], np.array([1, 2, 4]), pd.Series([1, 2, 4])],
    ),
    (
        [[-1, 2], [0.5, 4]],
        None,
        None,
        ["-1 2; 1/2 4", "−1 2; ½ √16", [[-1, 2], [Fraction(1, 2), 4]]],
    ),
    (
        [[1, 2, 3, 4, 5], [2, 1, 5, 3, 3], [0, 7, 1, 1, 2]],
        None,
        None,
        ["1 2 3 4 5;2 1 5 3 3;0 7 1 1 2"],
    ),
]


@pytest.mark.parametrize(("source", "expected"), each(SOURCES), ids=short)
def test_typed_rows_and_python_objects(source, expected):
    assert read(source) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp850"])
def test_encodings(saved, encoding):
    path = saved(f"name,Größe,y\n{NAMED}".replace("Ann", "Zoë").encode(encoding))
    found = read(path, encoding=encoding if encoding == "cp850" else None)
    assert found == (POINTS, ("Größe", "y"), ["Zoë", "Bob", "Cy"])


def test_a_late_accent(saved):
    assert read(saved(f"n,x,y\n{LONG * 5}Zoë,1,2".encode("cp1252")))[2][-1] == "Zoë"


@pytest.mark.parametrize("blank", ["", "NA", "n/a", "NaN", "null", ".", "?", "#N/A", "-"])
def test_missing_values(saved, blank):
    _, block = whole(saved(f"name,x,y\nAl,{blank},1\n\n{NAMED}Di Lu,{blank},{blank}\nTotal,25,21"))
    assert (block.values.tolist(), block.numbers.tolist()) == (POINTS, [2, 3, 4])
    assert (block.incomplete, block.totals) == ([(1, "Al"), (5, "Di Lu")], [(6, "Total")])


@pytest.mark.parametrize("library", [pd, pl])
def test_missing_values_in_frames(library):
    frame = library.DataFrame({"x": [4, None, 8, 13, 1], "y": [11.0, 1.0, 4.0, 5.0, np.nan]})
    frame = frame.convert_dtypes() if library is pd else frame
    _, block = whole(frame)
    assert (block.values.tolist(), block.incomplete) == (POINTS, [(2, None), (5, None)])


def test_a_class_may_be_called_average(saved):
    rows = [f"{label},{i},{i * i}" for i, label in enumerate(["Good", "Average", "Poor"] * 3)]
    _, block = whole(saved("\n".join(["rating,x,y", *rows, "Average,1,1"])))
    assert (len(block.values), block.totals) == (10, [])


def test_what_is_set_aside(saved):
    rows = [f"{i},p{i},2024-01-0{i},4530{i},{i}.5,,TRUE" for i in (1, 2, 3)]
    table = read_table(saved("\n".join(["id,who,when,date,x,remarks,ok", *rows])))
    kinds = {"id": "index", "who": "text", "when": "date", "date": "date", "remarks": "empty"}
    assert dict(table.set_aside) == {**kinds, "ok": "text"}
    assert (table.names, table.label_name, table.places) == (("x",), "who", 1)


@pytest.mark.parametrize(
    ("text", "columns", "expected"),
    [
        ("a,y,x\noops,11,4\n2,4,8\nNA,5,13", "X,2", (POINTS, XY, None)),
        ("id,y\n1,11\n2,4", ["id", "y"], ([[1, 11], [2, 4]], ("id", "y"), None)),
        (NAMED, "x2", ([[11], [4], [5]], ("x2",), PEOPLE)),
        (NAMED, [2], ([[4], [8], [13]], ("x1",), PEOPLE)),
    ],
)
def test_columns(saved, text, columns, expected):
    assert read(saved(text), columns=columns) == expected


@pytest.mark.parametrize(
    ("source", "columns", "expected"),
    [
        ("4 8 13; 11 4 5", None, (POINTS, None, None)),
        (np.array(POINTS).T, None, (POINTS, None, None)),
        ("x 4 8 13; y 11 4 5", None, (POINTS, XY, None)),
        ("gene,Ann,Bob,Cy\nx,4,8,13\nz,1,oops,3\ny,11,4,5", "x,y", (POINTS, XY, PEOPLE)),
        (",Ann,Bob,Di,Cy,Total\nx,4,8,,13,25\ny,11,4,1,5,21", None, (POINTS, XY, PEOPLE)),
        (pd.DataFrame(POINTS, PEOPLE, XY).T, None, (POINTS, XY, PEOPLE)),
        (",1,2,3\nx,4,8,13\ny,11,4,5", None, (POINTS, XY, ["1", "2", "3"])),
    ],
    ids=short,
)
def test_variables_in_rows(source, columns, expected):
    assert read(source, columns=columns, variables_in_rows=True) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x,y\n1,2\n\n3,58.7o\n5,6", 'Row 4, column "y": "58.7o" is not a number'),
        ("x,y\n1o,2\n3o,4\n5,6", 'Row 2, column "x": "1o"'),
        ("58.7o,2\n3,4\n5,6", 'Row 1, column 1: "58.7o"'),
        ("five 2\n3 4", 'Row 1, column 1: "five"'),
        ("58.7o\n3\n5", 'Row 1, column 1: "58.7o"'),
        ("name,x\nAnn,abc\nBob,2\nCy,3", 'Row 2, column "x": "abc"'),
        ("x,y\n#DIV/0!,1\n#DIV/0!,2", 'Row 2, column "x": "#DIV/0!"'),
        ("x,y\n1,2\n3,inf", '"inf" is not a number'),
        ("x,y\n1,2\n3,1e999", 'Row 3, column "y"'),
        ("x,y\n1,2\n3,1_0", '"1_0" is not a number'),
        ("x,y\n1,2\n3,10-20", '"10-20" is not a number'),
        ("x,y\n1,2\n3,1/0", "divides by zero"),
        ("x,y\n1,2\n3,2024-01-05\n5,6", '"2024-01-05" is not a number'),
        ("x,y\n1,(2)\n3,(4)", "for a negative number"),
        (f"n,x,y\n{LONG}z,1,58.7o\n{LONG}", 'Row 1502, column "y": "58.7o"'),
        (f"n,x,y\n{LONG}z,1\n{LONG}", "Row 1502 has 2 cells"),
        (f"n,x,y\n{LONG}z,1,2,3\n{LONG}", "Row 1502 has 4 cells"),
        ("n,x,y,z\n" + LONG.replace("\n", ",\n") + "z,1,2,3", "Row 1502.*starts empty"),
        ("x;y\n" + "1;2\n" * 1500 + "1,234;5", "Row 1502.*decimal comma or a thousands"),
        ("x;y\n1,5;2,5\n3.5;4,5", 'Row 3, column "x".*decimal mark'),
        ('x,y\n"1,234",5\n987,6', "decimal comma or a thousands"),
        ("x;y\n1.234;5\n987;6", "decimal point or a thousands"),
        ("height\n1,5\n7,25\n3,5", "1 name, but the rows below have 2 cells"),
        ("x,y\n9,2,3\n4,5,6", "2 names, but the rows below have 3 cells"),
        ("2019,2020,2021\n1,5,3\n4,2,6", "header or an observation"),
        ("400,410,420,430,440\n1,5,3,2,2\n4,2,6,1,1", "header or an observation"),
        ('n,x,y\n"Ann,4,11\nBob,8,4\nCy,13,5', "Row 2 opens a quotation mark"),
        ("x,y\n", "no rows of numbers"),
        ("id,who\n1,Ann\n2,Bob", "No column holds numbers"),
        ("", "empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls"),
        (b"PK\x03\x04mimetype", "not an .xlsx workbook"),
        (b"\x1f\x8b\x08\x00\x00\x00\x00\x00", "not plain text"),
        (str(pd.DataFrame(np.eye(100)[:, :2])), "abridged"),
    ],
    ids=short,
)
def test_refusals(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        read(saved(text))


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("iris", {"columns": "Species"}, '"species" holds text'),
        ("iris", {"sheet": 1}, "Leave out --sheet"),
        ("irs", {}, "no file"),
        ("1 2; 3", {}, "Row 2 has 1 cell"),
        ("x 1 2 3; y 4 5o 6", {"variables_in_rows": True}, 'Row 2, column 3: "5o"'),
        (np.array([[1, 2], [3, np.inf]]), {}, 'Row 2, column 2: "inf"'),
        ({"x": [1, 2], "y": [3]}, {}, "differ in length"),
        (np.zeros((0, 2)), {}, "empty"),
        (np.zeros((2, 200_001)), {}, "limit is 200,000"),
        (np.zeros((2, 2, 2)), {}, "3 dimensions"),
        (None, {}, "Cannot read a table"),
    ],
    ids=short,
)
def test_other_refusals(source, options, cause):
    with pytest.raises(InputError, match=cause):
        read(source, **options)


def test_the_limit_of_a_transposed_table(monkeypatch):
    monkeypatch.setattr(transposed, "MOST_CELLS", 5)
    with pytest.raises(InputError, match="one observation a row"):
        read("1 2 3; 4 5 6", variables_in_rows=True)


def test_small_tables_are_exact():
    assert whole("0.1 1/3; 1e-2 5%")[1].values.tolist() == [
        [Fraction(1, 10), Fraction(1, 3)],
        [Fraction(1, 100), Fraction(1, 20)],
    ]
    assert whole([[0.1 + 0.2], [np.float32(0.3)]])[1].values.tolist() == [[Fraction(3, 10)]] * 2
    tables = [np.ones((30, 12)), np.ones((31, 12)), np.ones((30, 13)), [[1]] * 30 + [[None]] * 9]
    assert [whole(table)[1].values.dtype for table in tables] == [object, float, float, object]


def test_large_arrays_keep_their_values():
    values = np.random.default_rng(0).normal(size=(30_000, 20)).round(3)
    assert np.array_equal(whole(values)[1].values, values)
    assert np.array_equal(whole(values.astype(np.float32))[1].values, values)


def test_shipped_sets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    iris, flowers = whole("Iris")
    assert (iris.shipped, flowers.values.shape, flowers.labels[-1]) == (
        "iris",
        (150, 4),
        "virginica",
    )
    assert read("USArrests")[0][0] == [13.2, 236, 58, 21.2]
    (tmp_path / "iris").write_text(BODY)
    assert (read_table("iris").shipped, read("iris")[0]) == (None, POINTS)


def test_standard_input_can_be_read_twice(monkeypatch):
    monkeypatch.setattr(tables, "MOST_KEPT_BYTES", 0)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LONG.encode() * 70)))
    table = read_table("-")
    assert [sum(len(block.values) for block in table.blocks()) for _ in "12"] == [105_000] * 2


def test_a_modest_table_is_parsed_once(saved):
    table = read_table(path := saved(LONG))
    first = joined(list(table.blocks()))
    path.unlink()
    assert np.array_equal(joined(list(table.blocks())).values, first.values)


def test_progress(tmp_path):
    (path := tmp_path / "large.csv").write_text(LONG * 70)
    heard = []
    token = progress.listener.set(lambda *report: heard.append(report))
    read(path)
    progress.listener.reset(token)
    assert heard[-1] == ("Reading", 1)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(path := path / "book.xlsx")
    return path


def test_workbooks(tmp_path):
    rows = [[None, who, date(2024, 1, 5), *p] for who, p in zip(PEOPLE, POINTS, strict=True)]
    data = [["Survey"], [], [None, "who", "day", *XY], *rows, [None, "Total", None, 25, 20]]
    path = workbook(tmp_path, Notes=[["Made in", 2024], ["by Ng"]], Data=data)
    assert read(path) == read(path, sheet="data") == read(path, sheet=2) == (POINTS, XY, PEOPLE)


def test_a_matrix_in_a_workbook(tmp_path):
    path = workbook(tmp_path, A=POINTS, S=[["Covariances"], [None, *XY], ["x", 5], ["y", 0.1, 2]])
    typed, expected = read_matrix(path, sheet="S"), read_matrix("5 0.1; 0.1 2")
    assert (typed.entries.tolist(), typed.names) == (expected.entries.tolist(), XY)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (None, "tables on 2 sheets: A, B"),
        ("C", "names: A, B"),
        ("2", 'Row 4, column "y": "#DIV/0!"'),
    ],
)
def test_workbook_refusals(tmp_path, sheet, cause):
    path = workbook(tmp_path, A=POINTS, B=[XY, [], [1, 2], [3, "#DIV/0!"], [5, 6]])
    with pytest.raises(InputError, match=cause):
        read(path, sheet=sheet)


def test_the_limit_of_a_workbook(tmp_path, monkeypatch):
    monkeypatch.setattr(workbooks, "MOST_UNPACKED_BYTES", 10_000)
    with pytest.raises(InputError, match="unpacks to more"):
        read(workbook(tmp_path, A=POINTS))


def test_small_tables_import_nothing_heavy():
    script = (
        "import sys; from pcaexplain.reading.tables import read_table;"
        "[list(read_table(source).blocks()) for source in ('1 2; 3 4', 'iris')];"
        "print(*{'bs4', 'openpyxl', 'pandas', 'polars'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []


SLIPS = [*'0125  \n\n\r\t,,;.-/|[]()"#%e\x00ë', "NA", "Total", "id", "Note: ", "2020", "inf", ""]


def slipped(rng):
    text = list(rng.choice(rng.choice(FILES)[-1]))
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text))
        text[at : at + rng.randint(0, 2)] = [rng.choice(SLIPS)]
    return "".join(text).encode() if rng.random() < 0.95 else rng.randbytes(30)


def outcome(path, **options):
    try:
        table, block = whole(path, **options)
    except InputError as error:
        return str(error)
    return table.names, block.values.astype(float).tolist(), block.numbers.tolist(), *block[2:]


@pytest.mark.parametrize("seed", range(4))
def test_any_bytes_give_one_table_or_one_reason_by_every_route(seed, tmp_path, monkeypatch):
    rng, path = random.Random(seed), tmp_path / "data.csv"
    for _ in range(100):
        path.write_bytes(content := slipped(rng))
        options = {"variables_in_rows": rng.random() < 0.1}
        expected = outcome(path, **options)
        with monkeypatch.context() as patch:
            patch.setattr(tables, "LARGE_BYTES", 0)
            patch.setattr(tables, "MOST_EXACT_ROWS", -1)
            patch.setattr(bulk, "WIDE", rng.choice([0, 100]))
            assert outcome(path, **options) == expected, content
