"""A table with a wild cell, and one whose first stage is slow."""

from dataclasses import replace

import numpy as np
from playwright.sync_api import expect

from optprec_core.from_arrays import dataset_of
from optprec_ui.scene.model import scene_of
from optprec_ui.scene.storage import to_json
from tests.support.trip import training_rows


def test_a_wild_cell_is_named_until_it_is_gone(app):
    rows = training_rows()[["a", "b", "label"]]
    rows.loc[2, "b"] = -9999
    app.upload("rows.csv", rows.to_csv(index=False).encode())
    app.press("Explore")
    warning = app.page.locator(".op-warning")
    expect(warning).to_contain_text("Row 4 has -9999 in column 'b'")
    app.dataset("Ring")
    expect(warning).to_be_hidden()


def test_progress_and_stop_are_there_during_a_slow_first_stage(app):
    y = np.arange(1150) % 2 == 0
    X = np.random.default_rng(0).integers(0, 9, (len(y), 1500))
    scene = scene_of(dataset_of(X, y), "Wide", "", like=replace(app.scene(), held_out_share=0))
    app.upload("wide.json", to_json(scene))
    expect(app.page.get_by_text("Solving the first of at most 25 stages")).to_be_visible()
    app.press("Stop")
    expect(app.sentence).to_have_text("The fit was stopped before its first stage.")
