"""Pictures and texts, through the explorer, its storage, its exports and the command line."""

import csv
import io
import json
import sys
from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.pipeline import make_pipeline

from optprec_core import read_dataset
from optprec_ui.figures.timeline import moment
from optprec_ui.hosts.cli.main import main
from optprec_ui.hosts.notebook.opening import explorer_for
from optprec_ui.scene.links import from_link, link_in
from optprec_ui.scene.model import default_recipe, gallery_scene, scene_of
from optprec_ui.scene.storage import from_json, to_json
from optprec_ui.views.dialogs.data import DataDialog
from optprec_ui.views.dialogs.sharing import link_to
from optprec_ui.views.explorer import Explorer, exports
from tests.support.inspecting import inspected, text_of, use
from tests.support.messages import HOSTILE, as_csv, message_file, messages
from tests.support.stills import at

DIGITS = load_digits()
EIGHTS = gallery_scene(default_recipe("eights"))
TEXTS, Y = messages()
MESSAGES = scene_of(read_dataset(message_file(), text="text"), "Messages", "")
MESSAGES = replace(MESSAGES, settings=replace(MESSAGES.settings, max_stages=3, C=0.1))


def setting(name, value):
    return {"type": "set", "name": name, "value": value}


def places_of(pictures):
    """Where each picture is among scikit-learn's digits."""
    ink = np.round((255 - pictures.reshape(-1, 1, 64)) / 255 * 16)
    return (ink == DIGITS.data).all(axis=2).argmax(axis=1)


@pytest.mark.parametrize("digit", range(10))
def test_each_point_has_its_own_digits_picture_and_the_axes_never_saw_it(digit):
    explorer = Explorer(EIGHTS)
    explorer.apply([setting("digit", digit)])
    plane = explorer.workspace.scene.points.data
    places = places_of(plane.faces)
    assert np.array_equal(plane.y, DIGITS.target[places] == digit)
    assert [int(name[-1]) for name in plane.ids] == DIGITS.target[places].tolist()
    assert (places % 3 > 0).all()
    assert average_precision_score(plane.y, plane.X.sum(axis=1)) > 3 * plane.y.mean()
    explorer.apply([setting("pixels", True)])
    assert np.array_equal(explorer.workspace.scene.points.data.X, DIGITS.data[places])


def test_the_first_negative_to_go_is_a_one_and_the_weights_are_a_picture():
    explorer = Explorer(EIGHTS)
    assert (
        "(“a 1”) holds the line back" in explorer.view().film["frames"][0]["scores"][0]["summary"]
    )
    explorer.apply([setting("pixels", True)])
    view = explorer.view()
    (cells,) = at(view.film["plots"]["weights"]["figure"], moment(0))["data"]
    picture, w = np.zeros((8, 8)), view.run.stages[0].solution.w
    picture[cells["base"], cells["x"]] = 2 * cells["marker"]["color"] - 1
    assert picture == pytest.approx(-w.reshape(8, 8) / np.abs(w).max(), abs=1e-6)


def test_the_eights_fit_into_a_link_and_a_drawn_point_has_no_face():
    explorer = Explorer(EIGHTS)
    add = {"type": "add", "stroke": "a", "positive": True, "spots": [[0, 0]]}
    explorer.apply([add, {"type": "move", "stroke": "b", "id": 1, "spot": [1, 1]}])
    view = explorer.view()
    assert view.film["faces"]["ids"].tolist() == list(range(1, 401))
    assert from_link(link_in(link_to(view.scene, "http://host/"))) == view.scene
    assert json.loads(to_json(view.scene))["version"] == 5


@pytest.mark.parametrize(
    "images",
    [
        DIGITS.images[:90],
        DIGITS.images[:90, :, :5, None] / 16 - 0.5,
        np.stack([DIGITS.images[:90]] * 4, axis=3).astype(np.uint8),
        list(DIGITS.images[:90] > 8),
    ],
)
def test_a_notebooks_pictures_are_stored_and_only_pixels_get_a_picture_of_weights(images):
    X, y = DIGITS.data[:90], DIGITS.target[:90] == 8
    view = explorer_for(X, y, None, None, None, images).view()
    assert from_json(to_json(view.scene)) == view.scene
    assert view.film["faces"]["size"] == np.shape(images)[2:0:-1]
    if np.array_equal(images, DIGITS.images[:90]):
        assert view.film["plots"]["weights"]["square"]
        shuffled = X[:, np.random.default_rng(0).permutation(64)]
        film = explorer_for(shuffled, y, None, None, None, images).view().film
        assert "square" not in film["plots"]["weights"]


@pytest.mark.parametrize(
    ("images", "message"),
    [
        (np.zeros((3, 8, 8)), "3 images for 4 rows"),
        (np.zeros((4, 64)), "pass \\(rows, height, width\\)"),
        (np.broadcast_to(0.0, (4, 10**5, 10**5)), "64 pixels a side"),
        (np.broadcast_to(0.0, (10**6, 64, 64)), "8,000,000 values"),
        ([np.zeros((8, 8))] * 3 + [np.zeros((8, 9))], "differ in size"),
        (["a.png"] * 4, "array of pixels"),
        (np.full((4, 2, 2), np.nan), "NaN"),
    ],
)
def test_unusable_images_get_a_cure(images, message):
    with pytest.raises(ValueError, match=message):
        explorer_for(np.eye(4), [0, 1, 0, 1], None, None, None, images)


@pytest.mark.parametrize(
    ("scene", "change", "message"),
    [
        (MESSAGES, {"texts": ["a"]}, "differ in number"),
        (MESSAGES, {"texts": ["a" * 10**5] * 240}, "too large: its pictures or texts take 22 MB"),
        (MESSAGES, {"words": []}, "no feature"),
        (EIGHTS, {"rows": [1797] * 400}, "damaged"),
        (EIGHTS, {"kind": "pictures", "shape": [9999, 9999], "pixels": ""}, "64 pixels a side"),
        (EIGHTS, {"kind": "pictures", "shape": [2, 2], "pixels": "AAAA"}, "damaged"),
    ],
)
def test_damaged_or_oversized_faces_are_refused(scene, change, message):
    document = json.loads(to_json(scene))
    document["points"]["faces"] = (
        change if "kind" in change else document["points"]["faces"] | change
    )
    with pytest.raises(ValueError, match=message):
        from_json(json.dumps(document))


def test_the_dialog_proposes_the_text_and_the_page_sets_logistic_regression_beside_it():
    explorer = Explorer()
    dialog = DataDialog(explorer.workspace)
    dialog.take("messages.csv", message_file())
    dialog.panel().actions["Explore"]()
    view = explorer.view()
    texts, held_out = np.array(TEXTS), view.scene.points.held_out
    assert view.scene.points.data.words == MESSAGES.points.data.words
    peer = make_pipeline(CountVectorizer(token_pattern=r"\w+", binary=True), LogisticRegression())
    scores = peer.fit(texts[~held_out], Y[~held_out]).decision_function(texts[held_out])
    assert (
        view.film["contest"]["table"][1][2] == f"{average_precision_score(Y[held_out], scores):.2f}"
    )
    assert "usually better" in view.film["contest"]["text"]


def test_another_split_chooses_the_words_afresh_and_keeps_the_pin_fair():
    explorer = Explorer(replace(MESSAGES, axes=(79, 0)))
    explorer.apply([setting("pin", True), setting("held_out_share", 0.5)])
    view = explorer.view()
    points = view.scene.points
    assert points.data.words != MESSAGES.points.data.words
    assert points.data.X[~points.held_out].any(axis=0).all()
    assert from_json(to_json(view.scene)) == view.scene
    pinned = Explorer(MESSAGES).view().run.steps[-1].held_out.mean_precision
    assert view.film["contest"]["table"][1][2] == f"{pinned:.2f}"


def test_without_scikit_learn_a_scene_of_texts_opens_and_says_what_it_cannot_do(monkeypatch):
    stored = to_json(replace(MESSAGES, overlays=frozenset()))
    monkeypatch.setitem(sys.modules, "sklearn.feature_extraction.text", None)
    explorer = Explorer(from_json(stored))
    explorer.apply([setting("held_out_share", 0.5)])
    assert "needs scikit-learn" in explorer.workspace.notice
    assert explorer.view().scene.points == MESSAGES.points
    inspected(explorer, "Two runs")
    assert "needs scikit-learn" in text_of(use(explorer, "Check on other splits")["blocks"])


def test_a_card_marks_the_words_that_the_stage_weighs():
    explorer = Explorer(MESSAGES)
    run = explorer.view().run
    row = run.stages[0].captured[-1]
    card = inspected(explorer, point=run.id(row))["card"]
    pieces = next(block for block in card if block["kind"] == "message")["pieces"]
    assert "".join(piece for piece, _ in pieces) == run.training.faces[row]
    weights = dict(
        zip(run.training.words, -run.stages[0].weights * run.training.X[row], strict=True)
    )
    signs = {word: np.sign(weight) for word, weight in weights.items() if weight}
    assert {piece.lower(): np.sign(effect) for piece, effect in pieces if effect} == signs != {}
    for tab in inspected(explorer)["tabs"]:
        assert inspected(explorer, tab)["blocks"]


def test_with_more_features_than_rows_the_held_out_figure_leads():
    view = Explorer(scene_of(read_dataset(message_file(48), text="text"), "Few", "")).view()
    assert view.live["heldOut"]
    assert "a perfect training figure is meaningless" in view.film["warning"]
    assert "warning" not in Explorer(MESSAGES).view().film
    assert not MESSAGES.judge_held_out


def test_a_message_stays_text_in_every_export(capsys):
    view = Explorer(MESSAGES).view()
    rows = csv.DictReader(io.StringIO(exports.points_csv(view.run)))
    assert not set(rows.fieldnames) & set(view.run.training.feature_names) - {"text"}
    assert f"'{HOSTILE}" in [row["text"] for row in rows]
    assert "<img" not in exports.player(view.scene, view.whole_film, str)
    exec(exports.script(view.run), {"__name__": "__main__"})
    assert f"removes {view.run.id(view.run.stages[0].removed)}" in capsys.readouterr().out


def test_the_commands_name_the_flag_and_then_fit_and_rank(tmp_path, capsys):
    train, new = tmp_path / "train.csv", tmp_path / "new.csv"
    train.write_bytes(message_file(split=np.where(np.arange(240) % 3, "train", "test")))
    new.write_bytes(
        as_csv({"text": ["See you at home, later", "Claim a free PRIZE, winner", HOSTILE]})
    )
    with pytest.raises(SystemExit):
        main(["fit", str(train), "--code-text"])
    assert "pass --text 'text'" in capsys.readouterr().err
    flags = ["--text", "text", "--split", "split", "-C", "0.1"]
    main(["fit", str(train), *flags])
    said = capsys.readouterr().out
    assert all(part in said for part in ("For, at stage", "prize", "logistic", "usually better"))
    main(["rank", str(new), "--train", str(train), *flags])
    ranked = [row[0] for row in csv.reader(io.StringIO(capsys.readouterr().out))][1:]
    assert ranked[0] == "Claim a free PRIZE, winner"
    assert set(ranked[1:]) == {f"'{HOSTILE}", "See you at home, later"}
