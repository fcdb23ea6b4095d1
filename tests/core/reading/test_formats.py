import datetime
import struct

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.io import savemat

from optprec_core.reading import read_dataset, read_table


def test_every_format_gives_the_same_points(files, points, subtests):
    for name, content in files.items():
        with subtests.test(name):
            data = read_dataset(content)
            np.testing.assert_array_equal(data.X, points[0])
            np.testing.assert_array_equal(data.y, points[1])


def test_the_extension_does_not_matter(files, points, tmp_path):
    path = tmp_path / "points.csv"
    path.write_bytes(files["npz"])
    np.testing.assert_array_equal(read_dataset(str(path)).X, points[0])


@pytest.fixture(scope="module")
def workbook(saved):
    book = openpyxl.Workbook()
    book.active.title = "About"
    book.active["A1"] = "Collected in May"
    sheet = book.create_sheet("Data")
    day = datetime.date(2024, 5, 1)
    rows = {
        3: ["Trial"],
        5: ["day", "stored", "typed", "ok"],
        6: [day, 1.234, "1,5", True],
        8: [day, 2.345, "2,5", False],
    }
    for number, row in rows.items():
        for column, value in enumerate(row, start=2):
            sheet.cell(number, column, value)
    return saved(book.save)


def test_a_workbook_opens_on_its_table(workbook):
    table = read_table(workbook)
    assert (table.sheets, table.sheet) == (("About", "Data"), "Data")
    data = read_dataset(workbook, sheet=1)
    assert data.X.tolist() == [[1.234, 1.5], [2.345, 2.5]]
    assert data.y.tolist() == [True, False]
    assert data.row_ids.tolist() == [6, 8]


@pytest.mark.parametrize(
    ("sheet", "message"), [("Other", "no sheet 'Other'"), ("about", "another sheet: 'Data'")]
)
def test_a_wrong_sheet_is_answered_with_the_others(workbook, sheet, message):
    with pytest.raises(ValueError, match=message):
        read_table(workbook, sheet=sheet)


def test_parquet_types(saved):
    frame = pd.DataFrame(
        {
            "when": pd.to_datetime(["2024-01-01"] * 3),
            "nested": [[1], [2], []],
            "count": pd.array([5, None, 7], dtype="Int32"),
            "flag": [True, True, False],
        }
    )
    data = read_dataset(saved(frame.to_parquet))
    assert (data.X.tolist(), data.y.tolist()) == ([[5], [7]], [True, False])


def test_nested_records():
    data = read_dataset(
        b'{"at": [1.5, 2], "info": {"label": true}}\n\n{"info": {"label": false}, "at": ["3", 4]}'
    )
    assert data.feature_names == ("at[0]", "at[1]")
    assert data.X.tolist() == [[1.5, 2], [3, 4]]
    assert data.row_ids.tolist() == [1, 3]


def test_libsvm_rows_keep_their_lines():
    data = read_dataset(b"# note\n+1 qid:1 2:0.5\n\n-1 qid:1 1:3 # remark\n-1\n")
    assert data.feature_names == ("feature 1", "feature 2")
    assert data.X.tolist() == [[0, 0.5], [3, 0], [0, 0]]
    assert data.row_ids.tolist() == [2, 4, 5]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"@attribute a real\n@attribute b real\n@data\n1,2\n1,2,3", "Row 5 has 3 values"),
        (b"@attribute a real\n@data\n{4 1}", "Row 3.*below 1"),
        (b"1 1:2\n-1 1:x", "Row 2"),
        (b"1 2:1 1:1\n-1 1:1", "out of order"),
        (b'[{"a": 1},\n{"a": }]', "line 2"),
        (b'{"a": 1}', "no table"),
        (b"[" * 100_000, "nested too deeply"),
        (b"MATLAB 7.3 MAT-file", "-v7"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(content, message):
    with pytest.raises(ValueError, match=message):
        read_table(content)


def test_labels_must_match_the_matrix(saved):
    with pytest.raises(ValueError, match="5 rows but 'y' has 4"):
        read_table(saved(np.savez, X=np.ones((5, 2)), y=np.ones(4)))


@pytest.mark.parametrize("orient", ["columns", "index"])
@pytest.mark.parametrize("n_rows", [3, 4, 9])
@pytest.mark.parametrize("labels", [[0, 1], ["no", "yes"], [False, True]])
def test_json_with_a_text_index(orient, n_rows, labels):
    X = np.arange(3 * n_rows).reshape(-1, 3) + 0.5
    frame = pd.DataFrame(X, [f"row {i}" for i in range(n_rows)], list("abc"))
    frame["label"] = [labels[i % 2] for i in range(n_rows)]
    data = read_dataset(frame.to_json(orient=orient).encode())
    assert (data.feature_names, data.X.tolist()) == (("a", "b", "c"), X.tolist())


def test_all_that_arff_allows_in_one_file():
    table = read_table(
        rb"""@relation r % it's a remark
        @attribute 'a %' real% another
        @attribute word {p, 'q, r', "s% t", 'it\'s', 'say "u"'}
        @data % rows follow
        1.5,p%ok
        {0 2.5, 1 'q, r'}, {1.0E-4}
        3.5,"s% t",{2} % "quoted", remark
        % 9,p
        4.5,'q, r'
        {1 "s% t"} {.5}
        6.5, 'it\'s' % it's
        7.5,'say "u"', {3e2}
        {}%empty
        """
    )
    assert table.column_names == ("a %", "word")
    assert table[0].numbers.tolist() == [1.5, 2.5, 3.5, 4.5, 0, 6.5, 7.5, 0]
    assert table.row_ids.tolist() == [5, 6, 7, 9, 10, 11, 12, 13]
    assert table[1].classes[1].tolist() == [1, 2, 3, 2, 3, 0, 4, 1]


def matlab_object(name, kind):
    """A variable as MATLAB saves a string array, a categorical or a table: a mere reference."""

    def element(code, content):
        return struct.pack("<II", code, len(content)) + content + bytes(-len(content) % 8)

    def flags(matrix_class):
        return element(6, struct.pack("<II", matrix_class, 0))

    reference = flags(13) + element(5, struct.pack("<ii", 6, 1)) + element(1, b"")
    reference += element(6, struct.pack("<6I", 0xDD000000, 2, 1, 1, 1, 1))
    names = b"".join(element(1, text.encode()) for text in (name, "MCOS", kind))
    return element(14, flags(17) + names + element(14, reference))


WITH_A_FLAG = np.array([[1.5, 0], [2.5, 1], [3.5, 1], [4.5, 0]])


@pytest.mark.parametrize("name", ["y", "species"])
@pytest.mark.parametrize("kind", ["string", "categorical", "table", "cell"])
def test_a_matlab_label_that_cannot_be_read_is_refused(saved, name, kind):
    if kind == "cell":
        words = np.array(["a", "", "b", "a"], dtype=object)
        content = saved(savemat, {"X": WITH_A_FLAG, name: words})
    else:
        content = saved(savemat, {"X": WITH_A_FLAG}) + matlab_object(name, kind)
    with pytest.raises(ValueError, match=rf"'{name}' may hold the labels.*cellstr"):
        read_table(content)


def test_an_unreadable_variable_beside_a_label_is_only_noted(saved):
    content = saved(savemat, {"X": WITH_A_FLAG, "y": [0, 0, 1, 1]})
    data = read_dataset(content + matlab_object("about", "string"))
    assert data.y.tolist() == [False, False, True, True]
    assert "Skipped the other arrays: 'about'." in data.notes


def test_pickled_labels_are_refused_under_any_name(saved):
    with pytest.raises(ValueError, match="'kinds' holds pickled"):
        read_table(saved(np.savez, X=WITH_A_FLAG, kinds=np.array(list("abab"), dtype=object)))
