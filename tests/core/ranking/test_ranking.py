import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from optprec_core import Ranking, decompose, mean_precision, precision_recall_curve

tied_rankings = (
    st.lists(st.tuples(st.booleans(), st.integers(-3, 3)), min_size=1, max_size=30)
    .filter(lambda rows: any(label for label, _ in rows))
    .map(lambda rows: tuple(np.array(column) for column in zip(*rows, strict=True)))
)


@pytest.mark.parametrize(
    ("labels", "scores", "expected"),
    [
        ("+++-++", [6, 5, 4, 3, 2, 1], 139 / 150),
        ("++--", [3, 2, 2, 1], 5 / 6),
        ("+-+-", [3, 2, 2, 1], 5 / 6),
        ("--+--", [0] * 5, 1 / 5),
        ("-+-+", [4, 3, 2, 1], 1 / 2),
        ("-++", [3, 2, 1], 7 / 12),
        ("+-+", [np.inf, 0, -np.inf], 5 / 6),
    ],
)
def test_worked_examples(labels, scores, expected):
    assert mean_precision(list(labels), scores, pos_label="+") == pytest.approx(expected)


def test_the_sets_of_the_papers_figure_2():
    terms = decompose([1, 1, 1, 0, 1, 1], [6, 5, 4, 3, 2, 1])
    assert terms.sizes.tolist() == [3, 2]
    assert {k: rows.tolist() for k, rows in terms.sets.items()} == {0: [0, 1, 2], 1: [4, 5]}
    assert terms.precisions[3:] == pytest.approx([4 / 5, 5 / 6])


def test_a_curve_that_starts_on_a_negative_starts_at_precision_zero():
    assert precision_recall_curve([0, 1, 1], [3, 2, 1]).precision[0] == 0


@pytest.mark.parametrize(
    ("labels", "scores", "cause"),
    [
        ([0, 0], [1, 2], "needs a positive"),
        (["a", "b"], [1, 2], "pos_label"),
        ([], [], "needs a positive"),
        ([0, 1], [1, np.nan], "score is NaN"),
        ([np.nan, 1], [1, 2], "label is NaN"),
        ([0, 1], [1], "one label and one score"),
        ([0, 1], ["a", "b"], "not a number"),
    ],
)
def test_unusable_input_is_explained(labels, scores, cause):
    with pytest.raises(ValueError, match=cause):
        mean_precision(labels, scores)


@given(tied_rankings)
def test_agrees_with_scikit_learn(ranking):
    y, scores = ranking
    expected = metrics.average_precision_score(y, scores)
    assert mean_precision(y, scores) == pytest.approx(expected)
    for ours, theirs in zip(
        precision_recall_curve(y, scores), metrics.precision_recall_curve(y, scores), strict=True
    ):
        assert ours[::-1] == pytest.approx(theirs[: len(ours)])
    recall, precision = Ranking(y, scores).steps()
    assert np.diff(recall, prepend=0) @ precision == pytest.approx(expected)


@given(tied_rankings, st.integers(1, 35))
def test_sets_and_top_n_agree_with_counting(ranking, n):
    y, scores = ranking
    sets = decompose(y, scores).sets
    assert sorted(np.concatenate(list(sets.values()))) == list(np.flatnonzero(y))
    for k, rows in sets.items():
        assert all((scores[~y] >= scores[row]).sum() == k for row in rows)
    top = scores >= np.sort(scores)[::-1][:n][-1]
    assert Ranking(y, scores).top(n) == ((top & y).sum(), (top & ~y).sum())
