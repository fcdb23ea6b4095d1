"""A researcher's whole trip, with each figure checked against scikit-learn."""

import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.metrics import average_precision_score, confusion_matrix
from sklearn.model_selection import StratifiedKFold

from optprec_core import OptPrecClassifier
from tests.support.access import violations
from tests.support.trip import FEATURES, new_rows, training_rows

ROWS = training_rows()
TRAIN, TEST = (ROWS[ROWS.split == part] for part in ("train", "test"))
MODEL = OptPrecClassifier().fit(TRAIN[FEATURES], TRAIN.label)


def scores(rows):
    return pd.Series(MODEL.decision_function(rows[FEATURES]), rows.index)


def counts(threshold):
    (_, alarms), (missed, found) = confusion_matrix(TEST.label, scores(TEST) >= threshold)
    return f"held out: {found} found, {missed} missed, {alarms} false alarm"


def bring_the_file(tab):
    tab.expect_stage(0)
    tab.upload("cases.csv", ROWS.to_csv(index=False).encode())
    expect(tab.page.get_by_role("dialog")).to_contain_text("among 600 rows, 2 features")
    tab.press("Explore")
    verdict = tab.page.get_by_role("region", name="Against the other model")
    precisions, top = (verdict.get_by_role("row").nth(i).get_by_role("cell") for i in (1, 2))
    for i, each in enumerate((scores(TEST), TEST.svm_score)):
        expect(precisions.nth(i)).to_have_text(f"{average_precision_score(TEST.label, each):.2f}")
        expect(top.nth(i)).to_have_text(str(TEST.label[each.nlargest(20).index].sum()))
    return verdict


def test_from_a_file_with_scores_to_a_ranked_file(app):
    page, verdict = app.page, bring_the_file(app)
    expect(app.sentence).to_contain_text(TRAIN.case.iloc[MODEL.stages_[0].removed])
    app.press("Last stage", "Held out")
    best = page.get_by_role("listbox", name="The other model's ranking").get_by_role("option").first
    expect(best).to_have_attribute("data-id", str(TEST.svm_score.idxmax() + 2))
    assert app.trace("other model", "curve")["y"][0] == TEST.label[TEST.svm_score.idxmax()]

    said, ordered = page.locator(".op-cut-counts"), scores(TRAIN).sort_values(ascending=False)
    expect(said).to_contain_text(counts(1e-300))
    page.get_by_label("Cut", exact=True).select_option(label="Recall of")
    positives = ordered[TRAIN.label[ordered.index] == 1]
    expect(said).to_contain_text(counts(positives.iloc[-(-len(positives) * 4 // 5) - 1]))
    page.get_by_label("Cut", exact=True).select_option(label="I can check")
    expect(said).to_contain_text(counts(ordered.iloc[49]))
    page.get_by_label("Value of the cut").fill("2.5")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Value of the cut")).to_have_value("50")
    app.press("Training")
    strip = page.get_by_role("listbox", name="Ranking", exact=True)
    app.at_rest()
    strip.locator(".op-cut").drag_to(
        strip.locator("[data-from='52']"), target_position={"x": 1, "y": 8}
    )
    expect(page.get_by_label("Value of the cut")).to_have_value("52")
    expect(said).to_contain_text(counts(ordered.iloc[51]))

    assert violations(app) == []
    app.press("Export", "Rank another file")
    expect(page.get_by_role("dialog")).to_contain_text("At most its best 52")
    for rows, told in ((new_rows()[["b", "case"]], "no column 'a'"), (new_rows(), "flagged 52")):
        app.upload("new.csv", rows.to_csv(index=False).encode())
        expect(page.get_by_role("dialog")).to_contain_text(told)
    assert violations(app) == []
    ranked = pd.read_csv(app.download("Save the ranked file"), dtype={"case": str})
    expected = scores(new_rows().dropna()).sort_values(ascending=False)
    assert ranked.case.tolist() == [*new_rows().case[expected.index], "0005"]
    assert ranked.score[:-1].tolist() == pytest.approx(expected.tolist())
    page.get_by_role("dialog").get_by_role("button", name="Close").click()

    # It all survives a reload, and a drawn point has no score.
    page.reload()
    expect(said).to_contain_text(counts(ordered.iloc[51]))
    app.draw_with("Add")
    app.click_at(2, 2)
    expect(verdict).to_contain_text("lack of a score: 1 point, 0 held out")


def test_the_removed_negatives_are_listed_and_one_is_flipped(site, open_tab):
    tab = open_tab(site)
    bring_the_file(tab)
    tab.page.get_by_text("Inspector", exact=True).click()
    tab.page.get_by_role("tab", name="Removed").click()
    row = MODEL.stages_[0].removed
    splits = StratifiedKFold(5, shuffle=True, random_state=0).split(TRAIN, TRAIN.label)
    fit, fold = next((TRAIN.iloc[a], TRAIN.iloc[b]) for a, b in splits if row in b)
    unseen = OptPrecClassifier().fit(fit[FEATURES], fit.label).decision_function
    rank = (unseen(fold[FEATURES]) >= unseen(TRAIN.iloc[[row]][FEATURES])).sum()
    first, number = TRAIN.iloc[row], TRAIN.index[row] + 2
    let_in = len(MODEL.stages_[1].captured)
    cells = [0, number, first.case, let_in, f"{rank} of {len(fold)}", first.a, first.b]
    table = tab.page.get_by_role("region", name="Removed negatives")
    expect(table.get_by_role("row").nth(1).get_by_role("cell")).to_have_text(list(map(str, cells)))
    tab.press(str(number), "Flip and refit")
    expect(table).not_to_contain_text(first.case)
    assert tab.scene().points.data.y[number - 2]
    tab.page.keyboard.press("Escape")
    tab.page.get_by_role("tab", name="Other model").click()
    expect(tab.page.get_by_role("region", name="Disagreements")).to_contain_text("P-0")
