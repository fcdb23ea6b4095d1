import io
import pickle

import pytest

from optprec_core.reading import AmbiguousFileError, read_dataset, read_table

X = [[1.5, 2], [3.5, 4], [5.5, 7]]


@pytest.mark.parametrize(
    ("text", "row_ids"),
    [
        ("sep=;\na;b;c\n1,5;2;0\n3,5;4;1\n5,5;7;0", [3, 4, 5]),
        ("# a b c\n1.5 2 0\n3.5 4 1\n5.5 7 0", [2, 3, 4]),
        ("#,a,b,c\n1,1.5,2,0\n2,3.5,4,1\n3,5.5,7,0", [2, 3, 4]),
        ("name,a,b,c\n#1,1.5,2,0\n#2,3.5,4,1\n#3,5.5,7,0", [2, 3, 4]),
        ("a b c\nr1 1.5 2 0\nr2 3.5 4 1\nr3 5.5 7 0", [2, 3, 4]),
        (",a,b,c\n0,1.5,2,0\n1,3.5,4,1\n2,5.5,7,0", [2, 3, 4]),
        ("```csv\na,b,c\n1.5,2,0\n3.5,4,1\n5.5,7,0\n```", [3, 4, 5]),
        ("a\tb\tc\n1.5\t2\tRoom 1\n3.5\t4\tRoom 2\n5.5\t7\tRoom 1", [2, 3, 4]),
        ("a,b,c\n1.5,2,average\n3.5,4,good\n5.5,7,average", [2, 3, 4]),
        ("date,a,b,c\n45301,1.5,2,0\0\n45301,3.5,4,1\n45302,5.5,7,0", [2, 3, 4]),
        ("a,b,c\n1.5,2,Room 1\n3.5,4,Room 2\n5.5,7,Room 1", [2, 3, 4]),
        ("a b c\n1,5 2,0 EU\n3,5 4,0 NA\n5,5 7,0 EU", [2, 3, 4]),
        ("a,b,c\n1.5,2,0,\n3.5,4,1,\n5.5,7,0,", [2, 3, 4]),
        (",,,\n,a,,b,c\n,1.5,,2,0\n,3.5,,4,1\n,,,,\n,5.5,,7,0", [3, 4, 6]),
        ("Trial 7,,\nSamples:,3,\na,b,c\n1.5,2,0\n3.5,4,1\n5.5,7,0", [4, 5, 6]),
        ("a,b,c\n(cm),(kg),(-)\n1.5,2,0\n3.5,4,1\n5.5,7,0", [3, 4, 5]),
        ("a,b,c\n1.5,2,0\n3.5,4,1\na,b,c\n5.5,7,0", [2, 3, 5]),
        ("n,a,b,c\np,1.5,2,0\nq,3.5,4,1\nr,5.5,7,0\nTotal,10.5,13,1\nSource: us", [2, 3, 4]),
        ("|a|b|c|\n|---|---|---|\n|1.5|2|0|\n|3.5|4|1|\n|5.5|7|0|", [3, 4, 5]),
        ('a,b,note,c\n1.5,2,"two,\nlines",0\n3.5,4,"say ""hi""",1\n5.5,7,,0', [2, 4, 5]),
        ('a,b,note,c\n1.5,2,"open,0\n3.5,4,5" pipe,1\n5.5,7,,0', [2, 3, 4]),
        ("a,b,c\n1.5,2,no # checked\n3.5,4,yes\n5.5,7,no", [2, 3, 4]),
        ("a b c\n1.5 2 'not so'\n3.5 4 'just so'\n5.5 7 'not so'", [2, 3, 4]),
        ("a    b  c\n1.5  2  not so\n3.5  4  so\n5.5  7  not so", [2, 3, 4]),
        ("a    b  c\n1.5  2  0\n     9  1\n3.5  4  1\n5.5  7  0", [2, 4, 5]),
        ("a,b,c\n1.5,2,0\n3.5,4,1\n9,9,9,1\n5.5,7,0", [2, 3, 5]),
    ],
)
def test_layouts(text, row_ids):
    data = read_dataset(io.StringIO(text))
    assert data.feature_names == ("a", "b")
    assert data.X.tolist() == X
    assert data.y.tolist() == [False, True, False]
    assert data.row_ids.tolist() == row_ids


@pytest.mark.parametrize("names", ["0,1,2", "400,450,class", "2019,2020,label"])
def test_a_header_of_numbers(names):
    table = read_table(f"{names}\n1.5,2.5,0\n3.5,4.5,1\n5.5,7.5,0".encode())
    assert table.column_names == tuple(names.split(","))
    assert len(table) == 3


@pytest.mark.parametrize("first", ["1,2,a", "NA,2,a", "1,,a", "oops,2,a"])
def test_a_first_row_of_data_is_no_header(first):
    table = read_table(f"{first}\n3,4,b\n5,7,a\n1,1,b\n2,2,a".encode())
    assert table.row_ids.tolist() == [1, 2, 3, 4, 5]


def test_header_can_be_forced_either_way():
    assert read_table(b"7,3\n1,0\n2,1", header=True).column_names == ("7", "3")
    assert len(read_table(b"0,1,2\n1.5,2.5,0\n3.5,4.5,1\n5.5,7.5,0", header=False)) == 4


def test_a_long_preamble():
    preamble = "".join(f"setting {i}: on\n" for i in range(80))
    data = read_dataset((preamble + "a;b;c\n" + "1,5;2;1\n2,5;3;0\n" * 100).encode())
    assert data.feature_names == ("a", "b")
    assert data.row_ids.tolist() == list(range(82, 282))


def test_names_are_made_distinct():
    table = read_table(b"a,a,,a (2)\n1,2,3,0\n4,5,6,1")
    assert table.column_names == ("a", "a (3)", "column 2", "a (2)")


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1 234,5", 1234.5),
        ("1\u202f234", 1234),
        ("1'234.5", 1234.5),
        ("1.234.567", 1234567),
        ("12,34,567", 1234567),
        ("0,125", 0.125),
        ("−2.5", -2.5),
        ("(2.5)", -2.5),
        ("2.5-", -2.5),
        ("$2.50", 2.5),
        ("2,50 €", 2.5),
        ("25%", 25),
        ("２．５", 2.5),
        ("1,5E-3", 0.0015),
        ("1.5D+02", 150),
    ],
)
def test_spellings_of_a_number(cell, value):
    assert read_dataset(f"a\tc\n{cell}\t0\n7\t1".encode()).X.tolist() == [[value], [7]]


@pytest.mark.parametrize(
    ("other", "cell", "value"),
    [
        ("0,5", "1,234", 1.234),
        ("0.5", "1,234", 1234),
        ("0,5", "1.234", 1234),
        ("5", "1.234", 1.234),
    ],
)
def test_a_doubtful_number_follows_the_other_columns(other, cell, value):
    data = read_dataset(f"a;b;c\n{other};{cell};0\n{other};{cell};1".encode())
    assert data.X[0, 1] == value
    assert any(cell in note for note in data.notes)


def test_a_doubtful_number_on_its_own_is_a_question():
    content = b"a;c\n1,234;0\n5,678;1"
    with pytest.raises(AmbiguousFileError, match=r"1,234.*decimal=','") as caught:
        read_table(content)
    error = pickle.loads(pickle.dumps(caught.value))
    answers = [read_dataset(content, **{error.argument: value}) for value in error.choices.values()]
    assert [data.X[0, 0] for data in answers] == [1.234, 1234]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("words", ["größe résultat été hiver", "€ µ não sim", "å ø Œ š"])
def test_unicode_and_western_text_need_no_argument(encoding, words):
    table = read_table("{};{}\n1,5;{}\n2,5;{}".format(*words.split()).encode(encoding))
    assert {*table.column_names, *table.classes(1)} == set(words.split())
    assert (encoding in table.notes[0]) == (not encoding.startswith("utf-8"))


@pytest.mark.parametrize(("encoding", "name"), [("cp1251", "длина"), ("cp932", "花びらの長さ")])
def test_another_code_page_is_noted_and_can_be_named(encoding, name):
    content = f"{name};c\n1,5;0\n2,5;1".encode(encoding)
    assert "name the encoding" in read_table(content).notes[0]
    assert read_table(content, encoding=encoding).column_names == (name, "c")


@pytest.mark.parametrize("name", ["#1004", "%b", "#N/A", "//x"])
@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize("header", [True, False])
def test_an_id_may_begin_like_a_comment(name, place, header):
    rows = [f"{name if i == place else f'A{i}'},{i}.5,{i % 2}" for i in range(5)]
    rows.insert(3, "# checked, twice, by us")
    assert len(read_dataset("\n".join(["id,a,c"] * header + rows).encode())) == 5


@pytest.mark.parametrize("first", ["TBD,2,yes", "TBD,TBD,no", "1.5,TBD,maybe", "1.5,2,1"])
@pytest.mark.parametrize("header", [True, False])
def test_a_slip_does_not_make_the_first_row_a_header(first, header):
    rows = ["a,b,ill"] * header + [first, "2.5,1,0", "3.5,2,no", "4.5,3,yes", "5.5,4,0", "6.5,4,no"]
    names = read_table("\n".join(rows).encode()).column_names
    assert names == (("a", "b", "ill") if header else ("column 0", "column 1", "column 2"))


def test_an_upload_can_be_read_twice():
    upload = io.BytesIO(b"1.5,0\n2.5,1")
    assert len(read_table(upload)) == len(read_table(upload)) == 2


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        (b"", {}, "empty"),
        (b"# a b\n# c d", {}, "only comments"),
        (b"a,b,c\n", {}, "no rows"),
        (b"1\n2\n3", {}, "only one column"),
        (b"a,b,c\n1,5,2,5,0\n3,5,4,5,1\n1,2,3,4,0", {}, "3 names but row 2 has 5"),
        (b"a,c\n1,0\n2,1", {"delimiter": "ab"}, "cannot be a delimiter"),
        (b"a,c\n1,0\n2,1", {"decimal": ";"}, "cannot be the decimal mark"),
        (b"a,c\n1,0\n2,1", {"encoding": "klingon"}, "no encoding"),
        (b"\xe4,c\n1,0\n2,1", {"encoding": "utf-8"}, "not valid utf-8"),
        (b"<html><table>", {}, "web page"),
        ("absent.csv", {}, "Cannot read 'absent.csv'"),
    ],
)
def test_refusals(content, arguments, message):
    with pytest.raises(ValueError, match=message):
        read_dataset(content, **arguments)


@pytest.mark.parametrize(
    "names", ["Country,2019,2020,Member", "Country,2020,2010,Member", "Country,2019,2020,2021"]
)
@pytest.mark.parametrize("labels", [("yes", "no"), ("1", "0")])
@pytest.mark.parametrize("first", [5, 2019])
def test_years_above_whole_numbers_are_a_header(names, labels, first):
    rows = [
        f"{name},{first * (i + 1)},{i * i + 40},{labels[i % 2]}" for i, name in enumerate("ABCD")
    ]
    table = read_table("\n".join([names, *rows]).encode())
    assert (table.column_names, len(table)) == (tuple(names.split(",")), 4)


def test_wavelengths_above_whole_numbers_are_a_header():
    rows = "".join(f"\n{i * 7},{i * i},{90 - i},{'ab'[i % 2]}" for i in range(6))
    assert read_table(f"400,450,500,Kind{rows}".encode()).column_names[0] == "400"


@pytest.mark.parametrize("first", ["Peru,2019,2020,yes", "Peru,2019,2020,maybe", "Peru,3,4,maybe"])
def test_years_above_years_are_data(first):
    rows = "".join(
        f"\n{name},{2001 + i},{2002 + i},{'yes' if i % 2 else 'no'}"
        for i, name in enumerate("ABCD")
    )
    assert len(read_table((first + rows).encode())) == 5


@pytest.mark.parametrize("n_lines", [2, 101, 3000])
@pytest.mark.parametrize("line", ["words", "one, two", "# 1;2;3", 'a ""b"" c', ""])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_quoted_cell_of_many_lines(n_lines, line, delimiter):
    cell = '"' + "\n".join(["start", *[line] * (n_lines - 1)]) + '"'
    rows = [["a", "note", "b", "c"], ["1.5", "", "2", "0"], ["3.5", cell, "4", "1"]]
    rows.append(["5.5", "", "7", "0"])
    data = read_dataset("\n".join(map(delimiter.join, rows)).encode())
    assert (data.X.tolist(), data.row_ids.tolist()) == (X, [2, 3, 3 + n_lines])
    assert not any("comment" in note for note in data.notes)


@pytest.mark.parametrize("distance", [5, 150])
def test_two_stray_quotes_do_not_swallow_the_rows_between(distance):
    rows = ['1.5,"open,0', *["2.5,pipe,1"] * distance, '3.5,5",0', "4.5,pipe,1"]
    assert len(read_table("\n".join(["a,note,c", *rows]).encode())) == distance + 3


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|"])
@pytest.mark.parametrize("lost", [None, 0, 1, 2, 3])
def test_a_line_that_lacks_a_cell_is_named_whichever_it_lacks(delimiter, lost):
    rows = [["y", "a", "b", "remark"], *([str(i % 2), f"{i}.5", "7", "seen"] for i in range(12))]
    if lost is not None:
        del rows[5][lost]
    # Some programs end only the header with a delimiter, which leaves no row short.
    rows[0].append("")
    notes = read_table(io.StringIO("\n".join(map(delimiter.join, rows)))).notes
    named = [note.partition(".")[0] for note in notes if "Too few" in note]
    assert named == ([] if lost is None else ["Too few cells in row 6"])


def test_an_empty_file_gets_one_message_and_no_line_in_the_log(caplog):
    with pytest.raises(ValueError, match="is empty"):
        read_dataset(b"")
    assert not caplog.records
