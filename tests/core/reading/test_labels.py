"""A file gives the label and the class that its owner meant, or a question."""

import io

import numpy as np
import pandas as pd
import pytest

from optprec_core.reading import AmbiguousFileError, read_dataset, read_table
from optprec_core.reading.labels import choose_label

N = 120
VALUES = {
    "real": lambda rng: rng.normal(size=N).round(3),
    "01": lambda rng: rng.integers(2, size=N),
    "12": lambda rng: rng.integers(1, 3, size=N),
    "truth": lambda rng: rng.random(N) < 0.5,
    "yesno": lambda rng: rng.choice(["yes", "no"], N),
    "pair": lambda rng: rng.choice(["flat", "house"], N),
    "words": lambda rng: rng.choice(["red", "green", "blue"], N),
    "123": lambda rng: rng.integers(1, 4, size=N),
    "ages": lambda rng: rng.integers(18, 60, size=N),
    "tally": lambda rng: rng.permutation(np.repeat(range(6), [50, 35, 20, 10, 4, 1])),
    "counter": lambda rng: np.arange(N) + 1,
    "rare": lambda rng: (np.arange(N) % 10 == 3).astype(int),
    "no": lambda rng: ["no"] * N,
    "ok": lambda rng: ["ok"] * N,
    "day": lambda rng: 20240101 + np.arange(N) % 28 + np.arange(N) % 11 * 100,
    "zero": lambda rng: np.zeros(N, int),
    "year": lambda rng: rng.integers(2019, 2023, size=N),
}


def table_of(columns, header=True):
    """Make a file from "name:kind name:kind ..."."""
    rng = np.random.default_rng(0)
    pairs = (column.split(":") for column in columns.split())
    frame = pd.DataFrame({name: VALUES[kind](rng) for name, kind in pairs})
    return frame.to_csv(index=False, header=header).encode()


def labelled(labels):
    rows = (f"{i * 7 % 11}.5,{label}" for i, label in enumerate(labels))
    return "\n".join(["x,bought", *rows]).encode()


@pytest.mark.parametrize(
    "name", ["home_type", "smoking_status", "AgeGroup", "heart_disease", "IsMember", "fare_class"]
)
@pytest.mark.parametrize("kind", ["pair", "words", "01", "yesno"])
@pytest.mark.parametrize("last", ["01", "yesno", "truth"])
def test_a_word_inside_a_name_does_not_beat_a_last_column_of_two_classes(name, kind, last):
    for columns in [f"x:real {name}:{kind}", f"{name}:{kind} x:real"][: 1 + (kind == "words")]:
        assert choose_label(read_table(table_of(f"{columns} stroke:{last}")))[0] == "stroke"


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ("survived:01 x:real class:words alone:truth", "survived"),
        ("x:real Churn:yesno plan:words", "Churn"),
        ("x:real status:01 z:real", "status"),
        ("x:real left:yesno z:real", "left"),
        ("x:real sex:pair z:real", "sex"),
        ("cultivar:123 x:real z:real", "cultivar"),
        ("x:real sex:pair size:pair drug:words", "drug"),
        ("x:real sick:01 split:pair", "sick"),
        ("x:real sick:01 is_test:01", "sick"),
        ("x:real sick:01 y_pred:01", "sick"),
        ("sex:pair x:real sick:01", "sick"),
        ("a:real b:real kind:pair sex:pair", "kind"),
        ("x:real smokes:01 sick:01 remarks:words", "sick"),
        ("x:real sick:01 year:year", "sick"),
    ],
)
def test_clear_evidence_needs_no_question(columns, label):
    assert choose_label(read_table(table_of(columns)))[0] == label


@pytest.mark.parametrize(
    ("columns", "candidates"),
    [
        ("x:real left:yesno travels:yesno z:real", {"left", "travels"}),
        ("x:real left:yesno sex:pair z:real", {"left", "sex"}),
        ("x:real left:yesno z:real office:words", {"left", "office"}),
        ("x:real left:01 z:real grade:123", {"left", "grade"}),
        ("x:real left:yesno sex:pair", {"left", "sex"}),
        ("x:real tv:01 z:real quality:ok", {"tv", "quality"}),
        ("t:day defect:01 x:real online:01", {"defect", "online"}),
        ("x:real status:pair member:01", {"status", "member"}),
        ("party:pair a:yesno b:yesno c:yesno", {"party", "c"}),
    ],
)
def test_weak_evidence_is_a_question_that_each_answer_settles(columns, candidates):
    content = table_of(columns)
    with pytest.raises(AmbiguousFileError) as caught:
        read_dataset(content)
    question, table = caught.value, read_table(content)
    assert question.argument == "label"
    assert set(question.choices.values()) >= candidates
    for words, name in question.choices.items():
        assert all(f"{n} × '{value}'" in words for value, n in table.classes(name).items())
        if len(table.classes(name)) > 1:
            assert name not in read_dataset(content, label=name).feature_names


def test_the_last_column_counts_for_more_where_that_is_the_custom():
    rows = table_of("x:real works:01 method:123", header=False)
    arff = b"@attribute x real\n@attribute works {0,1}\n@attribute method {1,2,3}\n@data\n"
    assert choose_label(read_table(rows))[0] == "column 2"
    assert choose_label(read_table(arff + rows))[0] == "method"


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("before", ["", "id:counter"])
@pytest.mark.parametrize("first", ["01", "12", "yesno", "pair", "truth"])
def test_two_classes_at_both_ends_are_a_question(first, before, header):
    with pytest.raises(AmbiguousFileError) as caught:
        read_dataset(table_of(f"{before} defect:{first} x:real online:01", header))
    assert len(caught.value.choices) == 2


def test_a_rare_class_puts_an_even_last_column_in_doubt():
    with pytest.raises(AmbiguousFileError, match="defect"):
        read_dataset(table_of("x:real defect:rare z:real online:01"))
    assert read_dataset(table_of("x:real online:01 z:real defect:rare")).y.sum() == N / 10


@pytest.mark.parametrize(
    "columns", ["x:real tv:01 churn:zero", "churn:zero x:real tv:01", "x:real tv:01 z:real b:no"]
)
def test_a_label_of_one_class_does_not_hand_its_part_to_a_feature(columns):
    with pytest.raises(ValueError, match="has only one class"):
        read_dataset(table_of(columns))


def test_named_features_are_no_candidates():
    content = table_of("x:real left:yesno travels:01 z:real")
    assert read_dataset(content, features=["x", "travels"]).class_names == ("no", "yes")


def test_one_hot_columns_at_the_end_are_not_the_label():
    frame = pd.read_csv(io.BytesIO(table_of("x:real left:01 office:words")))
    data = read_dataset(pd.get_dummies(frame).to_csv(index=False).encode())
    assert data.feature_names == ("x", "office_blue", "office_green", "office_red")
    assert data.y.tolist() == (frame["left"] == 1).tolist()


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("last", ["real", "ages", "tally"])
def test_a_file_without_a_label_is_not_given_one(last, header):
    table = read_table(table_of(f"a:real b:123 c:real d:{last}", header))
    with pytest.raises(ValueError, match="No column looks like a label"):
        choose_label(table)[0]


def test_a_measurement_called_target_is_no_label():
    with pytest.raises(ValueError, match="No column looks like a label"):
        read_dataset(table_of("a:real target:real"))


@pytest.mark.parametrize(
    ("labels", "positive", "stray"),
    [
        ("010105", "1", "'5', in row 7"),
        ("01" * 40 + "0" * 9 + "77", "1", "'7', in rows 91, 92"),
        ("0" * 20 + "1" * 60 + "29", "1", "'2', '9', in rows 82, 83"),
        (["cat"] * 30 + ["dog"] * 20 + ["dgo"], "dog", "'dgo', in row 52"),
        ("a" * 40 + "b" * 25 + "c" * 12 + "ddd", "c", "'d', in rows 79, 80, 81"),
    ],
)
def test_a_tiny_class_is_passed_over_and_named(labels, positive, stray):
    content = labelled(labels)
    data = read_dataset(content)
    assert data.class_names[1] == positive
    assert data.y.tolist() == [label == positive for label in labels]
    assert any(stray in note for note in data.notes)


def test_a_tiny_class_stays_where_there_is_no_other():
    assert read_dataset(labelled("a" * 50 + "b")).y.sum() == 1


def test_the_positive_class_is_chosen_among_the_usable_rows():
    rows = ["1.5,2,a"] * 30 + ["2.5,3,b"] * 20 + ["3.5,4,c"] * 4 + [",4,c"] * 8
    content = "\n".join(["x,z,class", *rows]).encode()
    assert read_dataset(content).class_names[1] == "b"


@pytest.mark.parametrize(
    ("positives", "negatives"),
    [
        (["TRUE", "yes", "1"], ["FALSE", "no", "0"]),
        (["1", "1.0", "Yes"], ["no", "No", "0"]),
        (["1", "1", "true"], ["false", "False", "0"]),
        (["Y", "yes", "Yes"], ["N", "n", "no"]),
        (["Y", "Y", "yes"], ["no", "no", "N"]),
    ],
)
def test_spellings_of_yes_and_of_no_are_two_classes(positives, negatives):
    content = labelled(positives * 2 + negatives)
    assert sorted(read_table(content).classes("bought").values()) == [3, 6]
    for positive in None, *positives:
        assert read_dataset(content, positive=positive).y.tolist() == [True] * 6 + [False] * 3


def test_letters_are_not_short_for_words_that_are_absent():
    assert len(read_table(labelled("TYNFTYNF")).classes("bought")) == 4


@pytest.mark.parametrize("mark", ["x", "1", "yes", "TRUE", "✓", "fraud"])
@pytest.mark.parametrize("period", [2, 5, 10])
@pytest.mark.parametrize("is_most", [False, True])
def test_a_column_that_marks_the_positives(mark, period, is_most):
    y = [(i % period == 1) != is_most for i in range(20)]
    data = read_dataset(labelled([mark * is_marked for is_marked in y]))
    assert data.y.tolist() == y
    assert data.class_names == ("(empty)", mark)


@pytest.mark.parametrize("mark", ["x", "yes"])
def test_one_mark_is_enough(mark):
    assert read_dataset(labelled(["", mark, "", ""])).y.tolist() == [False, True, False, False]


def test_a_lone_remark_is_no_label():
    data = read_dataset(b"x,sick,extra\n1.5,0,\n2.5,1,check\n3.5,0,\n4.5,1,\n5.5,0,")
    assert data.class_names == ("0", "1")


ORANGE_ROWS = "\n1.5\tu\t7\t3\t0\n2.5\tv\t9\t1\t0\n3.5\tu\t2\t8\t1\n4.5\tv\t4\t6\t1"
KEEL = "".join(f"@attribute {name} real\n" for name in ("a", "b", "c", "d", "label"))


@pytest.mark.parametrize(
    "head",
    [
        "a\tb\tc\td\tlabel\ncontinuous\tdiscrete\tc\tc\td\n\tclass\tmeta\t\tignore",
        "a\tb\tc\td\tlabel\nc\tu v\tc\tc\t0 1\nunit=cm\tc\tw\t\ti",
        "C#a\tcD#b\tmC#c\td\ti#label",
        KEEL + "@inputs a, d\n@outputs b\n@data",
        KEEL + "@inputs A,D\n@output B, label\n@data",
    ],
)
def test_the_format_has_the_last_word(head):
    content = (head + ORANGE_ROWS).encode()
    data = read_dataset(content)
    assert data.feature_names == ("a", "d")
    assert data.X.tolist() == [[1.5, 3], [2.5, 1], [3.5, 8], [4.5, 6]]
    assert data.class_names == ("u", "v")
    assert "Left out as not a feature, as the file declares: 'c', 'label'." in data.notes
    assert read_dataset(content, label="label", features=["c"]).X[:, 0].tolist() == [7, 9, 2, 4]


def test_keel_without_outputs():
    content = KEEL + "@inputs a, c, d, label\n@data" + ORANGE_ROWS
    assert choose_label(read_table(content.encode()))[0] == "b"


@pytest.mark.parametrize("flags", ["class\t\t", "\t\t"])
def test_orange_rows_above_words_are_not_data(flags):
    rows = "p\ty\tn\nq\tn\tn\np\ty\ty\nq\tn\ty"
    table = read_table(f"party\ta\tb\nd\td\td\n{flags}\n{rows}".encode())
    assert table.classes("party") == {"p": 2, "q": 2}
