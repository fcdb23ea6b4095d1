"""Ids, a split and another model's scores, in a file."""

import numpy as np
import pytest

from optprec_core.reading import read_dataset, read_table
from optprec_core.reading.roles import Roles, guess_roles

FILE = """patient id,size,split,y_proba,label
007,1.5,train,0.9,1
12345678901234567890,2.5,Train,0.2,0
=1+1,,test,0.3,0
x-4,0.5,TEST,NA,1
5.0,3.5,validation,0.1,0
"""
ROLES = Roles("patient id", "split", "y_proba")


def full(text, roles):
    return read_dataset(text.encode(), label="label", **roles._asdict())


def test_the_columns_follow_their_rows_and_ids_stay_as_written():
    data = full(FILE, ROLES)
    assert data.feature_names == ("size",)
    assert data.ids.tolist() == ["007", "12345678901234567890", "x-4", "5.0"]
    assert data.split.tolist() == [False, False, True, True]
    np.testing.assert_equal(data.subset(data.y).scores, [0.9, np.nan])
    assert "No score in 'y_proba' for 1 row." in data.notes


def test_only_plain_names_are_proposed():
    assert guess_roles(read_table(FILE.encode()), "label") == ROLES
    vague = FILE.replace("y_proba", "score").replace("patient id", "who").replace("test", "maybe")
    assert guess_roles(read_table(vague.encode()), "label") == Roles()


def test_without_being_asked_the_library_reads_as_it_did():
    assert read_dataset(FILE.encode(), label="label", fill_gaps=True).scores is None


@pytest.mark.parametrize(("name", "held_out"), [("is_test", [0, 0, 1]), ("train", [1, 1, 0])])
def test_a_column_of_flags_goes_by_its_name(name, held_out):
    rows = "".join(f"{i}.5,{flag},{i % 2}\n" for i, flag in enumerate(held_out))
    data = full(f"size,{name},label\n{rows}", Roles(split=name))
    assert data.split.tolist() == [False, False, True]


@pytest.mark.parametrize(
    ("text", "roles", "message"),
    [
        (FILE.replace("validation", ""), ROLES, "Row 6 has '' in the split"),
        (FILE.replace("Train", "test"), ROLES, "do not hold both classes"),
        (FILE.replace("0.2", "low"), ROLES, "hold text in row 3"),
        (FILE, Roles(id="split", split="split"), "two roles"),
        ("size,part,label\n1.5,0,0\n2.5,1,1\n", Roles(split="part"), "named is_test"),
    ],
)
def test_a_column_that_does_not_suit_its_role_is_refused(text, roles, message):
    with pytest.raises(ValueError, match=message):
        full(text, roles)
