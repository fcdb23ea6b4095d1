"""Five predictions in a row, each on a fresh sample."""

from dataclasses import replace

from optprec_core import OptPrecClassifier
from optprec_ui.scene.storage import from_json, to_json
from optprec_ui.views.challenges.catalogue import catalogue, opening_scene
from optprec_ui.views.explorer import Explorer

NEXT = {"type": "nextChallenge"}


def guess(explorer, right):
    """Name the support that the estimator removes, or the other one."""
    data = explorer.workspace.scene.points.data
    first = OptPrecClassifier(max_stages=2).fit(data.X, data.y).stages_[0]
    (row,) = (row for row in first.duals if (row == first.removed) == right)
    explorer.apply([{"type": "guess", "id": int(data.row_ids[row])}])
    return explorer.view()


def test_a_wrong_guess_is_explained_and_starts_the_count_again():
    explorer, seen = Explorer(opening_scene(catalogue()[0])), set()
    for n in (1, 2, 0, 1, 2, 3, 4, 5):
        asking = explorer.view()
        stage = asking.film["why"]["stages"][-1]
        assert (stage["sentence"], stage["shares"], stage["traces"]) == ("", [], [])
        assert asking.scene.points not in seen
        seen.add(asking.scene.points)
        view = guess(explorer, right=n > 0)
        state, stage = view.live["challenge"], view.film["why"]["stages"][0]
        assert state["status"].startswith(f"Right: {n} of 5" if n else "Wrong. It bears only")
        assert dict(stage["shares"])[view.scene.guess].startswith("your guess")
        assert "is nearer to ★" in stage["sentence"]
        assert state["solved"] == (n == 5)
        assert state["onward"] == ("Next challenge" if n == 5 else "Next sample")
        handed_in = Explorer(from_json(to_json(view.scene))).view().live["challenge"]
        assert handed_in == state
        explorer.apply([NEXT])
    assert explorer.workspace.scene.challenge == catalogue()[1]


def test_no_sample_can_be_answered_twice():
    explorer = Explorer(opening_scene(catalogue()[0]))
    wrong = guess(explorer, right=False).scene
    explorer.apply([{"type": "undo"}])
    assert guess(explorer, right=True).scene == wrong
    explorer.apply([{"type": "restart"}, {"type": "undo"}])
    assert explorer.workspace.scene.points != wrong.points
    assert replace(explorer.workspace.scene, points=wrong.points).breach
