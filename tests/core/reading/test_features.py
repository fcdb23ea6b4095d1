"""Only measurements become features, and gaps cost no more than they must."""

import numpy as np
import pandas as pd
import pytest

from optprec_core.reading import AmbiguousFileError, read_dataset, read_table

N = 40
RNG = np.random.default_rng(0)
X, Y = RNG.normal(size=N).round(3), np.arange(N) % 4 == 1
SEVEN_DIGITS = RNG.integers(1_000_000, 9_999_999, N)
DAYS = RNG.integers(44_000, 45_500, N)


def csv(columns, header=True):
    frame = pd.DataFrame(columns).assign(label=Y.astype(int))
    return frame.to_csv(index=False, header=header).encode()


def noted(data, *parts):
    return any(all(part in note for part in parts) for note in data.notes)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *(
            (name, RNG.integers(1, 30, N))
            for name in (
                *("customerid", "CUSTID", "EmployeeNumber", "Customer No", "account_number"),
                *("level_0", "Unnamed: 0.1", "batch"),
            )
        ),
        ("storeid", SEVEN_DIGITS),
        # A spreadsheet saves six digits of a long number, so that different ids come out alike.
        *((name, RNG.choice([1.23765e18, 3.72236e17], N)) for name in ("objid", "Card Number")),
        ("PID", np.sort(RNG.choice(900, N, replace=False))),
        ("X0", np.sort(np.append(np.arange(1, N), 7))),
        ("Badge No.", RNG.permutation(N) + 300),
    ],
)
def test_ids_are_left_out_and_named(name, values):
    data = read_dataset(csv({"x": X, name: values}))
    assert data.feature_names == ("x",)
    assert noted(data, "an id", name)


@pytest.mark.parametrize("header", [True, False])
def test_a_nameless_first_column_of_long_numbers_may_repeat_one(header):
    ids = np.append(SEVEN_DIGITS[1:], SEVEN_DIGITS[5])
    assert read_dataset(csv({"": ids, "x": X}, header)).X.tolist() == X[:, None].tolist()


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("order_date_utc", DAYS),
        ("DOB", DAYS - 15_000),
        ("joined", DAYS),
        ("visit day", DAYS + 0.25),
        ("created_at", (DAYS - 25_569) * 86_400),
        ("time", (DAYS - 25_569) * 86_400_000),
        ("t", 45_000 + np.arange(N) // 2),
        ("periodo", 202200 + RNG.integers(1, 13, N)),
        ("t", 20240100 + RNG.integers(1, 29, N)),
    ],
)
def test_dates_saved_as_numbers_are_left_out_and_named(name, values):
    data = read_dataset(csv({"x": X, name: values}))
    assert data.feature_names == ("x",)
    assert noted(data, "a date", name)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("uric_acid", RNG.choice(range(200, 500), N, replace=False)),
        ("amount_paid", SEVEN_DIGITS),
        ("humid", RNG.integers(30, 90, N)),
        ("education-num", RNG.integers(1, 16, N)),
        ("number of calls", RNG.integers(900, size=N)),
        ("salary", DAYS),
        ("speed", DAYS),
        ("income per day", DAYS),
        ("lifetime_value", DAYS),
        ("reaction time", DAYS - 25_000),
        ("population", SEVEN_DIGITS),
        ("time", RNG.integers(4, 285, N)),
    ],
)
def test_measurements_that_resemble_ids_or_dates_stay(name, values):
    assert read_dataset(csv({name: values, "x": X})).feature_names == (name, "x")


@pytest.mark.parametrize("sign", [1, -1])
def test_a_feature_that_gives_the_label_away_is_kept_with_a_warning(sign):
    data = read_dataset(csv({"x": X, "leak": sign * (Y + X / 100), "touching": Y * (X > 0) + 0.5}))
    assert data.feature_names == ("x", "leak", "touching")
    assert noted(data, "Warning: 'leak' alone separates")
    assert not noted(read_dataset(csv({"x": X})), "Warning")


@pytest.mark.parametrize(
    "gaps",
    [Y, ~Y, Y & (np.arange(N) > 1), np.arange(N) % 3 > 0],
    ids=["positives", "negatives", "all positives but one", "most rows"],
)
@pytest.mark.parametrize("fill_gaps", [False, True])
def test_a_column_whose_gaps_cost_too_much_is_left_out_and_named(gaps, fill_gaps):
    data = read_dataset(csv({"x": X, "boat": np.where(gaps, np.nan, X * 2)}), fill_gaps=fill_gaps)
    assert (data.feature_names, len(data)) == (("x",), N)
    assert noted(data, "Left out", "'boat'")


def test_gaps_do_not_cost_a_small_class_that_was_asked_for():
    rows = ["1.5,2,a", "2.5,3,b"] * 12 + ["3.5,,c"] * 2
    content = "\n".join(["x,z,class", *rows]).encode()
    assert read_dataset(content).feature_names == ("x", "z")
    assert read_dataset(content, positive="c").y.sum() == 2


@pytest.mark.parametrize("n_columns", [5, 7])
def test_scattered_gaps_can_be_filled_with_the_median(n_columns):
    frame = pd.DataFrame(RNG.normal(size=(N, n_columns)).round(3)).add_prefix("v")
    frame = frame.mask(np.arange(N)[:, None] % 7 == np.arange(n_columns))
    if frame.dropna().empty:
        with pytest.raises(ValueError, match="fill_gaps=True"):
            read_dataset(csv(frame))
    else:
        data = read_dataset(csv(frame), fill_gaps="never")
        assert noted(data, "7 of the 10 positives", "fill_gaps=True")
    data = read_dataset(csv(frame), fill_gaps=True)
    np.testing.assert_allclose(data.X, frame.fillna(frame.median()))
    assert noted(data, f"Filled {frame.isna().to_numpy().sum()} gaps")


def test_a_missing_label_is_never_filled():
    data = read_dataset(b"x,label\n1.5,0\n,1\n3.5,\n2.5,1", fill_gaps=True)
    assert (data.X.tolist(), data.row_ids.tolist()) == ([[1.5], [2], [2.5]], [2, 3, 5])


@pytest.mark.parametrize("writer", ["to_csv", "to_json", "to_parquet", "to_excel"])
def test_true_and_false_are_numbers(saved, writer):
    dummies = pd.get_dummies(pd.DataFrame({"x": X, "city": RNG.choice(list("abc"), N)}))
    content = saved(getattr(dummies.assign(label=Y), writer))
    data = read_dataset(content)
    np.testing.assert_array_equal(data.X, dummies.astype(float))
    np.testing.assert_array_equal(data.y, Y)


def test_a_truth_among_measurements_is_a_slip():
    data = read_dataset(b"x,label\n1.5,0\nTRUE,1\n3.5,1\n2.5,0\n7,1")
    assert data.row_ids.tolist() == [2, 4, 5, 6]


VOTES = b"""a,b,mood,party
y,n,calm,left
n,?,loud,right
y,y,glad,left
n,y,calm,right
y,y,loud,right
"""


def test_a_file_of_words_has_its_two_valued_columns_coded():
    data = read_dataset(VOTES, label="party")
    assert (data.feature_names, data.X.tolist()) == (("a", "b"), [[1, 0], [1, 1], [0, 1], [1, 1]])
    assert noted(data, "1 and 0", "'a', 'b'")
    data = read_dataset(VOTES, label="party", code_text=True, fill_gaps=True)
    assert data.X.T.tolist() == [[1, 0, 1, 0, 1], [0, 1, 1, 1, 1], [0, 2, 1, 0, 2]]


def test_a_file_of_words_may_lack_a_header():
    assert len(read_table(VOTES.partition(b"\n")[2])) == 5


def test_words_with_more_values_are_refused_with_the_cure():
    content = b"mood,label\n" + b"calm,0\nloud,1\nglad,0\n" * 3
    with pytest.raises(ValueError, match="code_text=True"):
        read_dataset(content)
    assert read_dataset(content, code_text=True).X[:3].tolist() == [[0], [2], [1]]


def test_the_label_in_numbers_is_no_feature():
    fish = RNG.integers(3, size=N)
    frame = pd.DataFrame({"type": fish + 1, "group": fish % 2 + Y, "x": X})
    content = frame.assign(species=np.array(["pike", "bream", "perch"])[fish]).to_csv().encode()
    data = read_dataset(content)
    assert data.feature_names == ("group", "x")
    assert noted(data, "the label in another form", "'type'")


@pytest.mark.parametrize(
    "words", [("no", "yes"), ("N", "Y"), ("não", "Sim"), ("nein", "ja"), ("0", "yes")]
)
def test_yes_and_no_are_a_feature_unless_they_are_the_label_again(words):
    data = read_dataset(csv({"x": X, "roams": np.take(words, X > 0), "left": np.take(words, Y)}))
    assert data.feature_names == ("x", "roams")
    assert data.X[:, 1].tolist() == (X > 0).tolist()


@pytest.mark.parametrize("cell", ["3+", ">3", ">= 3", "<3", "≥3,0"])
def test_a_bound_is_read_as_its_number_with_a_note(cell):
    values = np.arange(N) % 4
    cells = [cell if value == 3 else f"{value},0" for value in values]
    data = read_dataset(csv({"children": cells, "x": X}))
    assert data.X[:, 0].tolist() == values.tolist()
    assert noted(data, repr(cell), "read as 3")


def test_bounds_stay_apart_as_classes():
    assert read_table(b"x,pay\n1.5,<=50\n2.5,>50\n3.5,>50").classes("pay") == {"<=50": 1, ">50": 2}


@pytest.mark.parametrize(
    "name",
    ["gbm_score", "y_proba", "XGBScore_v2", "rf_prob", "predicted", "label_score", "p_hat", "oof"],
)
@pytest.mark.parametrize("split", ["is_test", "train", "fold", "inTrain", "holdout"])
def test_a_models_scores_and_a_split_are_no_features(name, split):
    data = read_dataset(csv({"x": X, name: X + Y, split: np.arange(N) % 2}))
    assert data.feature_names == ("x",)
    assert noted(data, "another model", name)
    assert noted(data, "a split", split)


@pytest.mark.parametrize("name", ["score", "credit_score", "rain_probability", "test", "output"])
def test_a_measurement_with_such_a_name_stays(name):
    assert read_dataset(csv({"x": X, name: X**2})).feature_names == ("x", name)


@pytest.mark.parametrize("side", [Y, ~Y])
def test_gaps_that_cost_one_class_much_are_a_question(side):
    content = csv({"x": X, "z": np.where(side & (np.arange(N) < 24), np.nan, X**2)})
    with pytest.raises(AmbiguousFileError, match="of the 10 positives") as caught:
        read_dataset(content)
    sizes = [len(read_dataset(content, fill_gaps=each)) for each in caught.value.choices.values()]
    assert sizes == [N, N - side[:24].sum()]


def test_medians_come_from_the_training_rows():
    is_test, z = np.arange(N) % 3 == 0, np.where(np.arange(N) % 7, X**2, np.nan)
    content = csv({"z": z + 100 * is_test, "is_test": is_test})
    data = read_dataset(content, fill_gaps=True, split="is_test")
    assert data.X[np.isnan(z), 0] == pytest.approx(np.nanmedian(z[~is_test]))


def test_a_column_that_only_ever_says_yes_costs_no_row():
    assert len(read_dataset(csv({"x": X, "seen": np.where(np.arange(N) % 5, "yes", "")}))) == N
