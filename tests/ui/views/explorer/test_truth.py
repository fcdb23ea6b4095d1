"""Words, picture and numbers describe one model: the library's, on every example and setting."""

import re
import warnings
from dataclasses import asdict, replace
from itertools import product

import numpy as np
import pytest
from sklearn import clone
from sklearn.metrics import average_precision_score

from optprec_core import Dataset, OptPrecClassifier
from optprec_core.cascade.settings import Settings
from optprec_core.gallery import GALLERY
from optprec_ui.figures.timeline import REMOVE, moment
from optprec_ui.notation import unlinked
from optprec_ui.scene.model import default_recipe, gallery_scene, scene_of
from optprec_ui.views.explorer import Explorer
from tests.support.sentences import without_names
from tests.support.stills import at

SETTINGS = [
    Settings(max_stages=7, anchor=anchor, kernel=kernel, combine=combine)
    for anchor, kernel, combine in product((True, False), ("linear", "rbf"), ("cascade", "average"))
] + [
    Settings(C=C, max_stages=12, target_recall=0.9, anchor=C > 1, combine=combine)
    for C, combine in product((0.01, 10.0), ("cascade", "average"))
]
SETTINGS += [Settings(max_stages=7, anchor=anchor, removal="gain") for anchor in (True, False)]
PROBE = (1.7, 2.7)


class Facts:
    """What the estimator makes of one side's points at stage k."""

    def __init__(self, model, data, k):
        self.model, self.data, self.k, self.y = model, data, k, data.y
        self.scores = list(model.staged_decision_function(data.X))
        self.accepted, self.stage = self.scores[k] > 0, model.stages_[k]
        self.found = (self.accepted & self.y).sum()
        self.has_red = bool(self.stage.weights.any() and self.stage.duals)
        self.captured = np.cumsum([len(stage.captured) for stage in model.stages_])

    def precision(self, k):
        value = average_precision_score(self.y, self.scores[k])
        is_nearly_1 = f"{value:.2f}" == "1.00" and value != pytest.approx(1, abs=1e-12)
        return f"{min(value, 0.999):.3f}" if is_nearly_1 else f"{value:.2f}"

    def fell(self):
        before, now = (average_precision_score(self.y, s) for s in self.scores[self.k - 1 :][:2])
        return float(f"{now:.2f}") < float(f"{before:.2f}")

    def overtaken(self):
        before, now = (
            (scores[~self.y] >= scores[self.y, None]).sum(axis=1)
            for scores in self.scores[self.k - 1 : self.k + 1]
        )
        return (now > before).sum()

    def id(self, row):
        return self.data.row_ids[row]

    def holds_most(self, point):
        duals = self.stage.duals
        return point == self.id(self.stage.removed) and duals[self.stage.removed] == pytest.approx(
            max(duals.values())
        )

    def frees_most(self, n, point, n_best, most=None):
        """Whether, of n supports, the point is the strongest of those that free the most."""
        earlier = {stage.index: stage.removed for stage in self.model.stages_[: self.k]}
        gains, duals = {}, self.stage.duals
        for row in duals:
            trial = clone(self.model).set_params(max_stages=self.k + 2, removal="dual")
            with warnings.catch_warnings(action="ignore"):
                trial.fit(self.data.X, self.y, {**earlier, self.k: row})
            gains[row] = len(trial.stages_[-1].captured)
        best = [row for row in gains if gains[row] == max(gains.values())]
        return (
            (n, point) == (len(duals), self.id(self.stage.removed))
            and self.stage.removed in best
            and duals[self.stage.removed] == pytest.approx(max(duals[row] for row in best))
            and (len(best) > 1) == (n_best > 1)
            and (max(gains.values()) == 0) == (most == 0)
        )

    def on_line(self):
        close = np.abs(self.stage.distance(self.features())) < 1e-6
        close[[stage.removed for stage in self.model.stages_[: self.k]]] = False
        return (close & ~self.y).sum()

    def features(self):
        return self.model.feature_map_(self.data.X) if self.model.feature_map_ else self.data.X


# Each pattern's numbers, and whether they are true. No number may be left that none has checked.
CLAIMS = {
    r"keeps every negative out": lambda f: not (f.accepted & ~f.y).any(),
    r"captures (\d+) of the (\d+) pos": lambda f, n, of: (n, of) == (f.found, f.y.sum()),
    r"captures (\d+) more": lambda f, n: n == len(f.stage.captured),
    r"captures nothing new": lambda f: not len(f.stage.captured),
    r"isolates no positive": lambda f: not f.stage.accepts(f.features())[f.y].any(),
    r"Without negative (\d+)": lambda f, i: i == f.id(f.model.stages_[f.k - 1].removed),
    r"Negative (\d+) (?:now holds|holds|is one of several)": lambda f, i: f.holds_most(i),
    r"Of the (\d+) negatives that hold the \w+, negative (\d+)": lambda f, *n: f.frees_most(*n, 1),
    r"Of the (\d+) negatives [a-z ]*, several[a-z ,:]*(\d+)": lambda f, *n: f.frees_most(*n, 2),
    r"None of the (\d+) negatives [a-z ,:]*(\d+)": lambda f, *n: f.frees_most(*n, 2, most=0),
    r"tie rule removes negative (\d+)": lambda f, i: not f.has_red and i == f.id(f.stage.removed),
    r"Negative (\d+) sits on the very spot of (\d+)": lambda f, *pair: np.equal(
        *f.data.X[np.searchsorted(f.data.row_ids, pair)]
    ).all(),
    r"has (\d+) negatives on it": lambda f, n: n == f.on_line(),
    r"collapses to w = 0(?:: C = \S+ is too.*? above \S+)?": lambda f: f.stage.collapsed,
    r"does the ranking, accepts (\d+) of (\d+)": lambda f, n, of: (n, of) == (f.found, f.y.sum()),
    r"falls": lambda f: f.fell(),
    r"overtake (\d+) pos": lambda f, n: n == f.overtaken() > 0,
    r"Every positive is captured,": lambda f: f.found == f.y.sum(),
    r"Every positive is captured by one": lambda f: f.captured[f.k] == f.y.sum(),
    r"target of (\d+)% is captured,": lambda f, p: f.found >= p / 100 * f.y.sum(),
    r"target of (\d+)% is captured by one": lambda f, p: f.captured[f.k] >= p / 100 * f.y.sum(),
    r"limit of (\d+) stage": lambda f, n: n == f.model.max_stages == f.k + 1,
    r"with (\d+) positives? not captured": lambda f, n: n == f.y.sum() - f.captured[f.k],
    r"having captured nothing": lambda f: not f.captured[f.k],
    r"giving up (\d+) neg": lambda f, n: n == f.k,
    r"won (\d+) more": lambda f, n: n == f.found - (f.y & (f.scores[0] > 0)).sum(),
    r"won no more": lambda f: f.found == (f.y & (f.scores[0] > 0)).sum(),
    r"from (\d\.\d+) to (\d\.\d+)": lambda f, *ends: (
        ends == tuple(float(f.precision(k)) for k in (0, f.k))
    ),
    r"precision at (\d\.\d+)": lambda f, v: v == float(f.precision(0)) == float(f.precision(f.k)),
    r"stages? 0(?: to (\d+))? accepts? (\d+) of (\d+) pos\w+ and (\d+) of (\d+)": lambda f, *n: (
        n == (f.k, f.found, f.y.sum(), (f.accepted & ~f.y).sum(), (~f.y).sum())
    ),
}


def check_claims(sentence, facts, claims):
    unchecked = sentence = without_names(sentence, facts.data)
    for pattern, holds in claims.items():
        for found in re.finditer(pattern, sentence):
            assert holds(facts, *(float(n or 0) for n in found.groups())), (pattern, sentence)
        unchecked = re.sub(pattern, "", unchecked)
    assert not re.search(r"\d", unchecked), sentence


def check_sentence(sentence, facts):
    check_claims(sentence, facts, CLAIMS)
    assert ("logistic" in sentence) <= bool(facts.stage.fallback), sentence
    fell = facts.k and facts.fell()
    assert ("falls" in sentence) == bool(fell), sentence


def winds_around(path, X):
    """Which points a closed path goes round."""
    angles = np.angle((path["x"] + 1j * path["y"])[None] - (X @ [1, 1j])[:, None])
    return np.abs(np.diff(np.unwrap(angles), axis=1).sum(axis=1)) > np.pi


def scene_for(name):
    if name != "ratings":
        return gallery_scene(default_recipe(name))
    rng = np.random.default_rng(3)
    X = rng.integers(1, 6, size=(400, 2)).astype(float)
    y = rng.random(400) < X.prod(axis=1) / 50
    return scene_of(Dataset(X, y, ("a", "b"), np.arange(400) + 1), "Ratings", "")


@pytest.mark.parametrize("name", [*list(GALLERY)[:-3], "ratings"])
@pytest.mark.parametrize("settings", SETTINGS, ids=lambda s: "-".join(map(str, asdict(s).values())))
def test_every_claim_holds(name, settings):
    explorer = Explorer(replace(scene_for(name), settings=settings))
    explorer.apply([{"type": "probe", "spot": PROBE}])
    view = explorer.view()
    film, sides = view.film, [data for data in (view.run.training, view.run.held_out) if len(data)]
    with warnings.catch_warnings(action="ignore"):
        model = OptPrecClassifier(**asdict(settings)).fit(sides[0].X, sides[0].y)
    assert len(film["frames"]) == len(model.stages_)

    for (k, frame), (side, data) in product(enumerate(film["frames"]), enumerate(sides)):
        facts, score = Facts(model, data, k), frame["scores"][side]
        check_sentence(unlinked(score["summary"]), facts)
        assert score["value"] == facts.precision(k)
        assert score["numbers"][1]["value"].startswith(f"{facts.found}/{data.y.sum()} = ")
        ranking = film["sides"][side]["ranking"]
        order = ranking["orders"][k]
        listed = ranking["ids"][order["places"]]
        assert set(listed[: order["accepted"]]) == set(data.row_ids[facts.accepted])
        assert (np.diff(facts.scores[k][np.searchsorted(data.row_ids, listed)]) <= 0).all()

    last = len(model.stages_) - 1
    figure = at(film["plots"]["scatter"]["figure"], moment(last, REMOVE))
    verdict = next(
        label["text"] for label in figure["layout"]["annotations"] if "probe" in label["text"]
    )
    assert ("probe: positive" in verdict) == model.predict([PROBE])[0]
    # Whole numbers lie on the outline itself.
    if settings.kernel == "linear" and name not in ("ratings", "six"):
        area = next(trace for trace in figure["data"] if trace.get("name") == "accepted")
        assert (winds_around(area, sides[1].X) == model.predict(sides[1].X)).all()
