import numpy as np
import pytest

from optprec_core.reading import read_dataset, read_table, select_dataset
from optprec_core.reading.labels import choose_label

PATIENTS = b"""PatientId,age,weight,ward,remark,sick
501,34,70.5,east,,1
377,51,,west,,0
912,47,81.0,NA,late,0
128,29,6O.2,east,,1
640,62,77.7,west,,
733,58,90.1,west,,0
"""


def labelled(*labels):
    return read_table("\n".join(["a,class", *(f"0.5,{label}" for label in labels)]).encode())


def test_only_gaps_in_columns_in_use_cost_rows():
    data = read_dataset(PATIENTS, label="sick")
    assert data.feature_names == ("age", "weight")
    assert data.row_ids.tolist() == [2, 4, 7]
    assert data.class_names == ("0", "1")
    assert data.notes == (
        "Left out as not numeric: 'ward', 'remark'.",
        "Left out as an id or a counter: 'PatientId'.",
        "Text in 'weight', such as '6O.2', counts as missing: row 5.",
        "Dropped 3 rows with a missing value in 'sick', 'weight': rows 3, 5, 6.",
        "The positive class is taken to be '1', by convention.",
    )
    assert read_dataset(PATIENTS, features=["age"]).row_ids.tolist() == [2, 3, 4, 5, 7]


@pytest.mark.parametrize("label", ["sick", " SICK", 5, "5", -1, np.int64(5)])
def test_ways_to_name_a_column(label):
    assert read_dataset(PATIENTS, label=label).y.tolist() == [True, False, False]


def test_a_name_comes_before_a_position():
    table = read_table(b"a,b,0\n1.5,2.5,0\n3.5,4.5,1", header=True)
    assert (table.name_of("0"), table.name_of(0)) == ("0", "a")


@pytest.mark.parametrize("positive", [1, 1.0, "1", "1.0", "+1", " '1' ", True, np.int8(1)])
def test_ways_to_name_a_class(positive):
    data = select_dataset(labelled("+1", "-1", "1.0", "'1'"), positive=positive)
    assert data.y.tolist() == [True, False, True, True]


def test_some_classes_against_the_rest():
    data = select_dataset(labelled(*"abcd"), positive=["A", "c"])
    assert data.y.tolist() == [True, False, True, False]
    assert data.class_names == ("not a or c", "a or c")


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["Cat", " cat", "Cat", "big  dog", "big dog"], {"big dog": 2, "Cat": 3}),
        (["NA", "EU", "AS"], {"AS": 1, "EU": 1, "NA": 1}),
        (["None", "Mild", "Severe", "?"], {"Mild": 1, "None": 1, "Severe": 1}),
        (["null", "alt"], {"alt": 1, "null": 1}),
        (["+", "-", ""], {"-": 1, "+": 1}),
        (["male", "female", "NA"], {"female": 1, "male": 1}),
        (["0", "1", "NA", "None"], {"0": 1, "1": 1}),
    ],
)
def test_classes(labels, classes):
    assert labelled(*labels).classes("class") == classes


@pytest.mark.parametrize(
    ("labels", "positive"),
    [("110", "1"), ("112", "2"), ("YYN", "Y"), ("abb", "a"), (["TRUE", "TRUE", "FALSE"], "TRUE")],
)
def test_positive_is_conventional_or_rare(labels, positive):
    assert select_dataset(labelled(*labels)).class_names[1] == positive


@pytest.mark.parametrize(
    ("names", "label"),
    [
        ("sex,b,c,d", "d"),
        ("target,b,c,d", "target"),
        ("a,x,is_fraud,d", "is_fraud"),
        ("sex,y,c,d", "d"),
    ],
)
def test_label_is_told_by_name_and_place(names, label):
    rows = "".join(f"\n{i % 2},{i}.5,{i // 2 % 2},{i // 4}" for i in range(8))
    assert choose_label(read_table((names + rows).encode()))[0] == label


@pytest.mark.parametrize(("name", "is_feature"), [("", False), ("trial", False), ("x", True)])
def test_counters(name, is_feature):
    rows = "".join(f"\n{i},{i * i}.5,{i % 2}" for i in range(30))
    table = read_table(f"{name},b,c{rows}".encode())
    assert select_dataset(table, label="c").feature_names == (name,) * is_feature + ("b",)


def test_text_is_coded_only_on_request():
    data = read_dataset(PATIENTS, label="sick", features=["ward", 1], code_text=True)
    assert data.X.tolist() == [[0, 34], [1, 51], [0, 29], [1, 58]]


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        (PATIENTS, {"label": "ill"}, "no column 'ill'. Name one of 'PatientId'"),
        (PATIENTS, {"label": 6}, "position from 0 to 5"),
        (PATIENTS, {"positive": 2}, "no class '2'.*'0', '1'"),
        (PATIENTS, {"positive": [0, 1]}, "Every usable row"),
        (PATIENTS, {"features": ["ward"]}, "row 2 holds 'east'"),
        (PATIENTS, {"features": []}, "No feature"),
        (PATIENTS, {"label": "sick", "features": ["sick"]}, "is the label"),
        (b"a,sex,label\n1.5,f,1\n2.5,m,1", {}, "'label' has only one class"),
        (b"a,label\n1.5,0\n,1\n2.5,0", {}, "one class in the rows without gaps"),
        (b"a,label\nred,0\nblue,1", {}, "No numeric feature"),
        (b"a,b\n1.5,2.5\n3.5,4.5\n5.5,6.5", {}, "No column looks like a label"),
    ],
)
def test_refusals(content, arguments, message):
    with pytest.raises(ValueError, match=message):
        read_dataset(content, **arguments)
