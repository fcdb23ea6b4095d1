"""The reader that a browser can run, against the full one."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from optprec_core.labels import propose_positive
from optprec_core.reading import read_dataset
from optprec_core.reading.plain import read_plain


def guessed(content):
    table = read_plain(content)
    label = table.labels()[0]
    return table.select(label, propose_positive(table.classes(label))[0], table.features(label))


@given(
    st.integers(0, 2**32 - 1),
    st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", "."), ("\t", ",")]),
    st.sampled_from([(0, 1), ("no", "yes"), ("common, very", "rare")]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.booleans(),
)
def test_it_agrees_with_the_full_reader(seed, marks, classes, encoding, end, header):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(40, 3)) * [1, 1e6, 1e-6], columns=["a", "größe", "c"])
    frame.iloc[rng.integers(2, 40), 1] = np.nan
    frame["label"] = np.take(classes, np.arange(40) % 3 == 0)
    text = frame.to_csv(
        sep=marks[0], decimal=marks[1], lineterminator=end, header=header, index=header
    )
    ours, theirs = guessed(text.encode(encoding)), read_dataset(text.encode(encoding))
    for part in ("X", "y", "row_ids", "class_names"):
        np.testing.assert_equal(getattr(ours, part), getattr(theirs, part))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b'{"a": 1, "b": 2}', "JSON"),
        (b"a,b\n", "fewer than two rows"),
        (b"1 2 0\n3 4 1\n", "no comma"),
        (b"a,b\n1,0\n2\n", "Line 3 has 1 cell, and line 1 has 2"),
        (b'a,b\n"1,0\n2,1\n', "Line 2 cannot be read"),
        ("größe,b\n1,0\n".encode("cp1252"), "UTF-8"),
        (b"PK\x03\x04\x00,\x00", "open it in the app"),
        (b"a;label\n1,234;0\n2,345;1\n", "no feature.*Row 2 has '1,234'"),
        (b"a,label\n1.5,0\n,1\n", "both classes"),
    ],
)
def test_what_is_not_plain_is_refused(content, message):
    with pytest.raises(ValueError, match=message):
        guessed(content)


def test_a_column_with_a_word_is_left_out_by_name():
    data = guessed(b"a,b,label\n1.5,2,0\n2.5,1_0,1\n0.5,3,0\n")
    assert data.feature_names == ("a",)
    assert "Row 3 has '1_0' in 'b'" in data.notes[0]


def test_a_coordinate_named_y_is_not_the_label():
    assert guessed(b"x,y,c\n1,2,no\n2,3,yes\n3,1,no\n4,4,no\n").class_names == ("no", "yes")
