import csv
import io

import pytest

from optprec_ui.spreadsheet import csv_text


@pytest.mark.parametrize("text", ["a;=1+1", "a\t=1+1", "a,=1+1", 'say "a"', "two\nlines"])
def test_text_with_a_separator_is_quoted_and_comes_back(text):
    written = csv_text([text, "b"], [[text, -1.5], [None, True]]).removeprefix("\ufeff")
    assert list(csv.reader(io.StringIO(written))) == [[text, "b"], [text, "-1.5"], ["", "True"]]
    for delimiter in ";\t":
        assert next(csv.reader(io.StringIO(written), delimiter=delimiter)) == [f"{text},b"]


@pytest.mark.parametrize("text", ["=1+1", " +1", "-a", "@a"])
def test_no_text_starts_a_formula(text):
    assert csv_text([text], [[text]]).split("\r\n")[:2] == [f"\ufeff'{text}", f"'{text}"]
