"""One rule says which class is retrieved, and every function that judges takes a `pos_label`."""

import io

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, f1_score, roc_auc_score

from optprec_core import (
    Cut,
    LinearDiscriminant,
    OptPrecClassifier,
    OptPrecEnsemble,
    compare_rankings,
    counts_at,
    read_dataset,
)
from optprec_core.data.from_arrays import dataset_of

RARE = np.arange(200) % 5 == 0
X = np.random.default_rng(0).normal(size=(200, 2)) + 3 * RARE[:, None]


@pytest.mark.parametrize(
    ("rare", "common", "retrieved"),
    [
        ("fraud", "ok", "fraud"),
        ("ill", "well", "ill"),
        ("sick", "healthy", "sick"),
        (1, 2, 1),
        (4, 2, 4),
        (0, 1, 1),
        (-1, 1, 1),
        (-1.0, 1.0, 1.0),
        (False, True, True),
        ("no", "yes", "yes"),
        ("Não", "Sim", "Sim"),
        ("нет", "да", "да"),
        ("real", "sim", "real"),
    ],
)
def test_the_estimators_the_reader_and_the_notebook_retrieve_one_class(rare, common, retrieved):
    y = np.where(RARE, rare, common)
    rows = "".join(f"{a},{b},{label}\n" for (a, b), label in zip(X, y, strict=True))
    assert (read_dataset(io.BytesIO(f"a,b,label\n{rows}".encode())).y == (y == retrieved)).all()
    assert (dataset_of(X, y).y == (y == retrieved)).all()
    for model in (OptPrecClassifier(), OptPrecEnsemble(6, random_state=0), LinearDiscriminant()):
        assert model.fit(X, y).pos_label_ == retrieved
        assert f1_score(y == retrieved, model.predict(X) == retrieved) > 0.85
        assert roc_auc_score(y == model.classes_[1], model.decision_function(X)) > 0.95


@pytest.mark.parametrize(
    ("positive", "negative"), [(1, 0), (1, -1), (True, False), ("fraud", "ok"), (2, 1), (0, 1)]
)
def test_cuts_and_pairs_do_not_depend_on_the_labels_spelling(positive, negative):
    y, named = np.where(RARE, positive, negative), {} if positive == 1 else {"pos_label": positive}
    first, second = X.T
    _, false_alarms, missed, found = confusion_matrix(RARE, first >= 1.5).ravel()
    assert counts_at(1.5, y, first, **named) == (found, missed, false_alarms)
    assert counts_at(9, y[~RARE], first[~RARE], **named) == (0, 0, 0)
    for cut in (Cut("budget", 9), Cut("precision", 0.9), Cut("recall", 0.5)):
        assert cut.threshold(y, first, **named) == cut.threshold(RARE, first)
    assert compare_rankings(y, *X.T, 9, **named) == compare_rankings(RARE, first, second, 9)


@pytest.mark.parametrize("y", [["a", "b"], ["a", "a"], [2, 4]])
def test_labels_without_a_1_get_a_question(y):
    with pytest.raises(ValueError, match="pos_label"):
        counts_at(0, y, [1, 2])
