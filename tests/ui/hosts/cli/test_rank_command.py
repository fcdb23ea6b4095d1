"""`optprec rank`, and the three roles in the other commands."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score

from optprec_core import OptPrecClassifier, OptPrecDirect, OptPrecEnsemble, read_dataset
from optprec_core.explain.new_rows import rank_rows
from optprec_core.explain.run import fit_run
from optprec_core.reading import read_table
from optprec_core.reading.matching import match_features
from optprec_ui.hosts.cli.main import main
from optprec_ui.views.explorer.ranked_file import ranked_csv
from tests.support.trip import FEATURES, new_rows, training_rows

ROLES = ["--id", "case", "--split", "split", "--scores", "svm_score"]


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    training_rows().to_csv("train.csv", index=False)
    new_rows().to_csv("new.csv", index=False)


def model_on_the_training_rows(**settings):
    rows = training_rows().query("split == 'train'")
    return OptPrecClassifier(**settings).fit(rows[FEATURES], rows.label), rows


@pytest.mark.parametrize("settings", [{}, {"kernel": "rbf"}, {"combine": "average"}])
def test_the_file_comes_back_best_first_with_the_classifiers_scores(files, capsys, settings):
    flags = [f"--{name}={value}" for name, value in settings.items()]
    main(["rank", "new.csv", "--train", "train.csv", *ROLES, *flags])
    out, err = capsys.readouterr()
    ranked, new = pd.read_csv(io.StringIO(out), dtype={"case": str}), new_rows()
    assert list(ranked) == [*new, "score", "rank", "accepted at stage", "verdict"]
    assert sorted(ranked.case) == sorted(new.case)
    scored, gap = ranked[:-1], ranked.iloc[-1]
    model = model_on_the_training_rows(**settings)[0]
    assert scored.score.to_numpy() == pytest.approx(model.decision_function(scored[FEATURES]))
    assert scored["rank"].tolist() == scored.score.rank(ascending=False, method="max").tolist()
    assert scored["rank"].is_monotonic_increasing
    assert ((scored.verdict == "flagged") == model.predict(scored[FEATURES])).all()
    features = model._features(scored[FEATURES].to_numpy())
    accepts = np.array([stage.accepts(features) for stage in model.stages_])
    first = np.where(accepts.any(axis=0), accepts.argmax(axis=0), np.nan)
    np.testing.assert_equal(scored["accepted at stage"].to_numpy(), first)
    assert gap.verdict == "not scored: no usable value in b"
    assert "1 row with a gap" in err


def test_a_budget_counts_the_new_rows_and_a_recall_is_set_in_training(files):
    def flagged(*cut):
        main(["rank", "new.csv", "--train", "train.csv", *ROLES, "-o", "out.csv", *cut])
        return pd.read_csv("out.csv").query("verdict == 'flagged'")

    assert flagged("--budget", "7")["rank"].tolist() == list(range(1, 8))
    model, rows = model_on_the_training_rows()
    least = model.decision_function(rows[rows.label == 1][FEATURES]).min()
    expected = (model.decision_function(new_rows().dropna()[FEATURES]) >= least).sum()
    assert len(flagged("--recall", "1")) == expected


@pytest.mark.parametrize(
    ("change", "flags", "message"),
    [
        (lambda new: new.drop(columns="a"), [], "has no column 'a'"),
        (lambda new: new.assign(a="high"), [], "'a' holds words"),
        (lambda new: new[:0], [], "The file to rank: "),
        (lambda new: new, ["-o", "new.csv"], "would be lost"),
        (lambda new: new, ["-o", "out.xlsx"], "name it out.csv"),
        (lambda new: new, ["--ensemble", "-C", "3"], "settings of its own"),
        (lambda new: new, ["--direct", "-C", "3"], "direct line has settings of its own"),
        (lambda new: new, ["--precision", "80"], "up to 1"),
    ],
)
def test_what_cannot_be_ranked_is_refused_by_name(files, capsys, change, flags, message):
    change(new_rows()).to_csv("new.csv", index=False)
    with pytest.raises(SystemExit, match="2"):
        main(["rank", "new.csv", "--train", "train.csv", *ROLES, *flags])
    out, err = capsys.readouterr()
    assert message in err
    assert not out


@pytest.mark.parametrize(
    ("flags", "model"),
    [
        (["--ensemble"], OptPrecEnsemble(random_state=0)),
        (["--direct"], OptPrecDirect()),
        (["--removal", "gain"], OptPrecClassifier(removal="gain")),
    ],
)
def test_another_model_can_rank_instead(files, flags, model):
    main(["rank", "new.csv", "--train", "train.csv", *ROLES, "-o", "out.csv", *flags])
    ranked, rows = pd.read_csv("out.csv")[:-1], model_on_the_training_rows()[1]
    model.fit(rows[FEATURES], rows.label)
    assert ranked.score.to_numpy() == pytest.approx(model.decision_function(ranked[FEATURES]))


@pytest.mark.parametrize("value", [9999, -9999])
def test_a_wild_value_in_the_new_file_is_named_and_marked(files, capsys, value):
    new = new_rows()
    new.loc[9, "a"] = value
    new.to_csv("new.csv", index=False)
    main(["rank", "new.csv", "--train", "train.csv", *ROLES, "-o", "out.csv"])
    ranked = pd.read_csv("out.csv")
    assert ranked.a[ranked.verdict.str.endswith("far-out value in a")].tolist() == [value]
    assert "in row 11, first in 'a'" in capsys.readouterr().err


def test_words_get_the_codes_that_they_had_in_training():
    text = b"colour,label\nblue,0\ngreen,0\nred,1\nred,1\n"
    run = fit_run(read_dataset(text, features=["colour"], code_text=True))
    table = read_table(b"n,Colour\n1,green\n2,pink\n3,RED\n", like=run.training)
    ranked = rank_rows(run, table, match_features(table, run.training))
    assert (ranked.rows.tolist(), ranked.flagged.tolist()) == ([2, 0, 1], [True, False])


@given(st.lists(st.text("=+-@ab1,;", min_size=1, max_size=5), min_size=3, max_size=3))
def test_a_users_text_stays_text_in_the_ranked_file(cells):
    run = fit_run(read_dataset(b"a,label\n-1.5,0\n-0.5,0\n1.5,1\n"))
    new = pd.DataFrame({"a": [1.5, -2.5, -3.5], "=note": cells, "score": 1})
    table = read_table(new.to_json(orient="records").encode())
    content = ranked_csv(run, table, rank_rows(run, table, match_features(table, run.training)))
    back = pd.read_csv(io.BytesIO(content), dtype=str, keep_default_na=False)
    assert list(back)[:4] == ["a", "'=note", "score", "score (2)"]
    assert back.a.tolist() == ["1.5", "-2.5", "-3.5"]
    for given_, written in zip(cells, back["'=note"], strict=True):
        assert written.removeprefix("'") == given_
        assert written[0] not in "=+-@" or set(written[1:]) <= set("1,-")


def test_fit_gives_the_verdict_and_compare_a_row_for_the_scores(files, capsys):
    main(["fit", "train.csv", *ROLES, "--json"])
    report, rows = json.loads(capsys.readouterr().out), training_rows()
    test = rows[rows.split == "test"]
    ours = model_on_the_training_rows()[0].decision_function(test[FEATURES])
    expected = [average_precision_score(test.label, scores) for scores in (ours, test.svm_score)]
    figures = report["against_scores"]["mean_precision"]
    assert [figures["first"], figures["second"]] == pytest.approx(expected)
    assert report["stages"][0]["removed_id"] == rows.case[report["stages"][0]["removed"] - 2]
    main(["fit", "train.csv", *ROLES])
    assert "positives in top" in capsys.readouterr().out
    main(["compare", "train.csv", *ROLES, "--methods", "lda", "--top", "5"])
    assert {"Your scores", "precision in top 5"} <= {
        cell.strip() for cell in capsys.readouterr().out.split("|")
    }


def test_a_budget_that_flags_nothing_and_a_run_that_captures_nothing_say_why(tmp_path, capsys):
    rng, path = np.random.default_rng(0), str(tmp_path / "ratings.csv")
    table = pd.DataFrame(rng.integers(1, 6, size=(3000, 2)), columns=["a", "b"])
    table.assign(label=(rng.random(3000) < table.a / 20).astype(int)).to_csv(path, index=False)
    main(["rank", path, "--train", path, "--budget", "5"])
    told = capsys.readouterr().err
    assert "rows tie for first place" in told
    assert "No stage captured a positive" in told
