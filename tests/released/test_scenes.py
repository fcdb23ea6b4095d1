"""A scene, a link, a challenge or a hand-in that a release stored opens whole."""

import json
from dataclasses import make_dataclass, replace
from pathlib import Path

import pytest

from optprec_core.cascade.settings import Settings
from optprec_core.explain.challenges import GOALS
from optprec_ui.scene.links import from_link
from optprec_ui.scene.storage import from_json, to_json
from optprec_ui.views.challenges.catalogue import catalogue, listed
from optprec_ui.views.explorer import Explorer

FILES = sorted(Path(__file__).parent.glob("*/*.scene.json"))


def recorded(path, kind):
    return json.loads(path.with_name(f"{kind}.json").read_text())[path.name.split(".")[0]]


def holds(now, before):
    """Whether a document has all that an earlier one had."""
    if not isinstance(before, dict):
        return now == before
    return all(holds(now[key], value) for key, value in before.items() if key != "version")


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_the_file_and_the_link_open_with_every_field(path):
    scene = from_json(path.read_bytes())
    assert from_link(recorded(path, "links").removeprefix("?scene=")) == scene
    assert holds(json.loads(to_json(scene)), json.loads(path.read_bytes()))
    view = Explorer(scene).view()
    assert view.run.stages
    if scene.challenge:
        assert scene.challenge.code == recorded(path, "codes")
        assert view.live["challenge"]["solved"] is path.name.startswith("hand-in")


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*/codes.json")))
def test_our_challenges_keep_their_codes_by_which_progress_is_stored(path):
    codes = json.loads(path.read_text())
    goals = {goal: code for goal, code in codes.items() if goal in GOALS}
    assert set(goals.values()) <= {each[key] for each in listed() for key in ("code", "former")}


def test_a_new_setting_changes_only_the_codes_of_challenges_that_use_it():
    later = make_dataclass("Later", [("rule", str, "dual")], bases=(Settings,), frozen=True)
    own = catalogue()[2]
    codes = [
        replace(own, start=replace(own.start, settings=later(rule=rule))).code
        for rule in ("dual", "gain")
    ]
    assert codes[0] == own.code != codes[1]
