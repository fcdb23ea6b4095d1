"""Records what a release promises. Run it in a checkout of that release, with a folder to fill.

The recordings are never edited: a new release gets a folder of its own.
"""

import argparse
import inspect
import json
import pickle
import pkgutil
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

import optprec_core
from optprec_ui.hosts.cli import main as cli
from optprec_ui.scene.links import to_link
from optprec_ui.scene.model import Recipe, gallery_scene, scene_of
from optprec_ui.scene.storage import to_json
from optprec_ui.views.challenges.catalogue import catalogue, challenge_of, opening_scene
from tests.released.record_browser import browser_state

BELOW_THE_TOP = [
    "optprec_ui:explore",
    "optprec_core:OptPrecClassifier.fit",
    "optprec_core:OptPrecClassifier.staged_predict",
    "optprec_core:OptPrecClassifier.staged_decision_function",
    "optprec_core:Cut.threshold",
    "optprec_core:BestRemovals.follow",
    "optprec_core.gallery:GALLERY",
    "optprec_core.sweep:subsample",
    "optprec_core.population:Populations",
    "optprec_core.population:population_mean_precision",
    "optprec_core.reading:read_table",
    "optprec_core.reading:select_dataset",
    "optprec_core.discriminants.lineup:Lineup",
    "optprec_core.discriminants.lineup:Options",
    "optprec_core.discriminants.reconstruction:claims",
    "optprec_core.discriminants.reconstruction:layout",
]


def parameters(function):
    """Each parameter's name, kind, and default as text."""
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default).split(" at 0x")[0]]
        for p in inspect.signature(function).parameters.values()
    ]


def documented():
    """Each name that the manual shows, with its parameters if it can be called."""
    paths = [f"optprec_core:{name}" for name in optprec_core.__all__] + BELOW_THE_TOP
    found = {path: pkgutil.resolve_name(path) for path in paths}
    # Users make these; the other classes are results, errors and warnings.
    made = ("Classifier", "Ensemble", "Discriminant", "Cut", "Dataset", "Ranking", "Populations")
    return {
        path: parameters(it) if inspect.isfunction(it) or path.endswith(made) else None
        for path, it in found.items()
    }


def flags(parser=None, command="optprec"):
    """Every flag of the command line, with its default and its choices."""
    found = {}
    for action in (parser or cli._parser())._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, part in action.choices.items():
                found |= flags(part, f"{command} {name}")
            continue
        for flag in action.option_strings or [action.dest]:
            found[f"{command} {flag}"] = [repr(action.default), list(action.choices or ())]
    return found


def fitted_models():
    """Yield each kind of estimator, fitted, with its name."""
    X = np.random.default_rng(0).normal(size=(60, 3))
    y = np.where(np.arange(60) < 18, "hit", "miss")
    X[:18] += 1.2
    wild = X.copy()
    wild[40, 0], wild[3, 1] = -9999, 5000
    core, small = optprec_core, {"max_stages": 2, "n_landmarks": 6, "random_state": 0}
    models = {
        "cascade": (core.OptPrecClassifier(max_stages=5, pos_label="hit"), X),
        "kernel": (core.OptPrecClassifier(kernel="rbf", combine="average", **small), X),
        "ensemble": (core.OptPrecEnsemble(4, **small), X),
        "discriminant": (core.LinearDiscriminant("density"), X),
        "wild-cascade": (core.OptPrecClassifier(max_stages=5, pos_label="hit"), wild),
        "wild-mined-ensemble": (core.OptPrecEnsemble(20, pos_label="hit", **small), wild),
    }
    for name, (model, rows) in models.items():
        yield name, model.fit(rows, y)


def scenes():
    """Yield a scene for each later version of the format, a challenge and a hand-in."""
    moons = gallery_scene(Recipe("moons", 60, 0.3))
    yield "scene-v2", replace(moons, stage=1, judge_held_out=True, stop_after=2, last_given_id=70)
    data, n = moons.points.data, len(moons.points.data)
    data = replace(
        data,
        X=np.column_stack([data.X, np.arange(n) % 2]),
        feature_names=("größe", "<b>x</b>", "kind"),
        class_names=("ok", "fraud"),
        notes=("A note of the reader's.",),
        ids=np.array([f"#{i:04}" for i in range(n)], object),
        id_name="case",
        split=np.arange(n) % 4 == 0,
        scores=np.where(np.arange(n) == 5, np.nan, data.X[:, 1]),
        score_name="gbm",
        codes=(("kind", ("a", "b")),),
    )
    yield "scene-v3", replace(scene_of(data, "cases.csv", ""), cut=optprec_core.Cut("budget", 9))
    ring = gallery_scene(Recipe("ring", 60, 0.3))
    yield "challenge", opening_scene(challenge_of(ring, "one_stage", "Week 3", "Bend the line."))
    solutions = {"beat_greedy": {"forced": ((0, 33),)}}
    for own in catalogue():
        if own.goal in solutions:
            yield f"hand-in-{own.goal}", replace(opening_scene(own), **solutions[own.goal])


def write_json(path, content):
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in content.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir()
    new = np.random.default_rng(1).normal(0.5, 1.5, size=(12, 3)).round(2)
    new[0, 0], new[1, 1], new[2, 0], new[3, 1] = -9999, 5000, -300, 1e6
    scores = {"X": new.tolist()}
    for name, model in fitted_models():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(model))
        scores[name] = [model.decision_function(new).tolist(), model.predict(new).tolist()]
    links, codes = {}, {own.goal: own.code for own in catalogue()}
    for name, scene in scenes():
        (folder / f"{name}.scene.json").write_bytes(to_json(scene))
        links[name] = to_link(scene, "")
        codes |= {name: scene.challenge.code} if scene.challenge else {}
    recordings = {"names": documented(), "flags": flags(), "scores": scores, "links": links}
    for name, content in (recordings | {"codes": codes, "browser": browser_state()}).items():
        write_json(folder / f"{name}.json", content)
