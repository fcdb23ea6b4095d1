"""The mode Why?: its sentences are true in every setting, and the examples show what they say."""

import re
import warnings
from dataclasses import asdict, replace

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from optprec_core import Dataset, OptPrecClassifier, best_direction, fewest_negatives_ahead
from optprec_core.cascade.settings import Settings
from optprec_core.gallery import GALLERY
from optprec_ui.notation import unlinked
from optprec_ui.scene.model import default_recipe, gallery_scene, scene_of
from optprec_ui.scene.storage import from_json, to_json
from optprec_ui.views.explorer import Explorer
from tests.support.sentences import without_names

WHY = {"type": "set", "name": "why", "value": True}
SETTINGS = [
    Settings(max_stages=8),
    Settings(max_stages=5, C=0.01),
    Settings(max_stages=5, C=100.0, combine="average"),
    Settings(max_stages=5, anchor=False),
    Settings(max_stages=3, anchor=False, C=0.001),
    Settings(max_stages=3, kernel="rbf", gamma=0.1),
]


def example(name):
    return gallery_scene(default_recipe(name))


def scene_for(name):
    if name in GALLERY:
        return example(name)
    rng, y = np.random.default_rng(1), np.arange(80) < 24
    X = rng.normal(size=(80, {"one": 1, "five": 5, "grid": 2}[name])) + y[:, None]
    X = X.round() if name == "grid" else X
    return scene_of(Dataset(X, y, tuple("abcde"[: X.shape[1]]), np.arange(80) + 1), name, "")


class Facts:
    """The forces at stage k, from the estimator's own solution."""

    def __init__(self, model, data, k):
        self.data, self.stage, self.C = data, model.stages_[k], model.C
        X = model.feature_map_(data.X) if model.feature_map_ else data.X
        solution, self.Z = self.stage.solution, (X - X.mean(axis=0)) / X.std(axis=0)
        self.slack = (self.Z @ solution.w - solution.theta + 1)[data.y]
        self.pushes = np.where(self.Z @ solution.w - solution.theta + 1 > 0, self.C, 0) * data.y
        self.pushes[solution.on_margin] = solution.margin_duals
        duals = {data.row_ids[row]: dual for row, dual in self.stage.duals.items()}
        self.shares = {point: dual / sum(duals.values()) for point, dual in duals.items()}
        self.removed = None if self.stage.removed is None else data.row_ids[self.stage.removed]
        self.negatives = ~data.y
        self.negatives[[stage.removed for stage in model.stages_[:k]]] = False

    def bears(self, point, percent):
        return abs(100 * self.shares.get(point, 0) - percent) <= 1

    def bears_most(self, point, percent):
        most = max(self.shares.values())
        return self.bears(point, percent) and self.shares[point] == pytest.approx(most)

    def is_nearer(self, point):
        centre = self.pushes @ self.Z / self.pushes.sum()
        gaps = {p: np.hypot(*(self.Z[self.data.row_ids == p][0] - centre)) for p in self.shares}
        return min(gaps, key=gaps.get) == point

    def mean_is_among_the_negatives(self):
        rows = np.vstack([self.Z[self.negatives].T, np.ones(self.negatives.sum())])
        mean = [*self.Z[self.data.y].mean(axis=0), 1]
        return linprog(np.zeros(rows.shape[1]), A_eq=rows, b_eq=mean).success


CLAIMS = {
    r"(\d+) positives? ha\w+ not cleared": lambda f, n: n == (f.slack > 1e-5).sum(),
    r"(\d+) (?:positives? )?(?:is|are) on (?:its|the) edge": lambda f, n: (
        n == ((np.abs(f.slack) <= 1e-5) & (f.pushes[f.data.y] > 1e-9 * f.C)).sum()
    ),
    r"Every positive has cleared": lambda f: f.slack.max() < 1e-6 and not f.shares,
    r"anchor (?:keeps|moves|alone)": lambda f: f.stage.solution.anchor_dual > 0,
    r"negative (\d+) alone": lambda f, i: list(f.shares) == [i],
    r"rests on (\d+) negatives": lambda f, n: n == len(f.shares),
    r"Negative (\d+) bears the most, (\d+)%": lambda f, i, p: f.bears_most(i, p),
    r"Negative (\d+) is one of (\d+) that bear the most, (\d+)%": lambda f, i, n, p: (
        f.bears_most(i, p) and n == np.isclose([*f.shares.values()], f.shares[i]).sum()
    ),
    r"Negative (\d+) is nearer to ★, so it bears more, (\d+)%": lambda f, i, p: (
        f.bears_most(i, p) and f.is_nearer(i) and len(f.shares) == 2
    ),
    r"Negative (\d+) is nearer to ■, so it bears more, (\d+)%": lambda f, i, p: (
        f.bears_most(i, p) and len(f.shares) == 2
    ),
    r"order removes (\d+), which bears (\d+)%": lambda f, i, p: i == f.removed and f.bears(i, p),
    r"removes (\d+) next": lambda f, i: i == f.removed and (f.stage.collapsed or not f.shares),
    r"is removed next": lambda f: f.shares[f.removed] == pytest.approx(max(f.shares.values())),
    r"run ends here": lambda f: f.removed is None,
    r"At C = (\S+) the": lambda f, C: C == f.C and not f.mean_is_among_the_negatives(),
    r"lies among the negatives": lambda f: f.mean_is_among_the_negatives(),
    r"at all is cheapest": lambda f: f.stage.collapsed,
}


@pytest.mark.parametrize("name", [*list(GALLERY)[:-3], "one", "five", "grid"])
@pytest.mark.parametrize("settings", SETTINGS, ids=lambda s: "-".join(map(str, asdict(s).values())))
def test_every_sentence_is_true_also_after_a_forced_removal(name, settings):
    scene = replace(scene_for(name), settings=settings)
    data = scene.points.training
    # At stage 1 the first negative goes, whether or not the line rests on it.
    row = int(np.argmin(data.y))
    explorer = Explorer(replace(scene, forced=((1, int(data.row_ids[row])),)))
    explorer.apply([WHY])
    view = explorer.view()
    with warnings.catch_warnings(action="ignore"):
        forced = {1: row} if view.scene.forced else None
        model = OptPrecClassifier(**asdict(settings)).fit(data.X, data.y, forced)
    for k, stage in enumerate(view.film["why"]["stages"]):
        facts, sentence = Facts(model, data, k), without_names(unlinked(stage["sentence"]), data)
        unchecked = sentence
        for pattern, holds in CLAIMS.items():
            for found in re.finditer(pattern, sentence):
                assert holds(facts, *map(float, found.groups())), (pattern, sentence)
            unchecked = re.sub(pattern, "", unchecked)
        assert not re.search(r"\d", unchecked), sentence
        drawn = [trace["name"] for trace in stage["traces"]]
        assert ("■" in sentence) == ("balance" in drawn)
        assert ("★" in sentence) <= (bool(drawn) or facts.stage.collapsed)
        for point, label in stage["shares"]:
            assert facts.bears(point, int(re.fullmatch(rf"#{point} bears (\d+)%", label)[1]))
        if "turns" in stage:
            at_rest = list(view.film["why"]["degrees"]).index(0)
            costs = stage["turns"]["cost"]
            assert np.nanmin(costs) == pytest.approx(costs[at_rest], rel=1e-5)
            assert costs[at_rest] == pytest.approx(facts.stage.objective, rel=1e-5)
            assert np.isnan(costs).any() == facts.stage.anchored


def test_the_first_example_shows_what_the_mode_is_for():
    explorer = Explorer()
    explorer.apply([WHY])
    view = explorer.view()
    why, first = view.film["why"], view.film["why"]["stages"][0]
    assert re.search(r"nearer to ★, so it bears more, [67]\d%", first["sentence"])
    costs = dict(zip(why["degrees"], first["turns"]["cost"] / first["cost"], strict=True))
    assert min(costs[-20], costs[20]) > 1.3
    assert first["turns"]["captured"].max() > first["captured"]
    assert all(s.held_out.mean_precision <= s.training.mean_precision for s in view.run.steps)
    data = view.run.training
    assert (why["lateness"]["fewest"] == fewest_negatives_ahead(data.X, data.y)).all()

    widths, pushing = [], []
    for C in (0.1, 1.0, 10.0):
        explorer.apply([{"type": "set", "name": "C", "value": C}])
        stage = explorer.view().film["why"]["stages"][0]
        widths.append(1 / stage["line"]["scale"])
        pushing.append(int(unlinked(stage["sentence"]).split()[0]))
    assert widths[0] > 1.3 * widths[1] > 1.3**2 * widths[2]
    assert pushing[0] > pushing[1] > pushing[2]


def test_it_costs_nothing_while_it_is_off_and_is_stored_while_it_is_on():
    explorer = Explorer()
    assert "why" not in explorer.view().film
    assert "why" in explorer.view().film_with_why
    explorer.apply([WHY])
    assert Explorer(from_json(to_json(explorer.scene_to_save()))).view().live["why"]


def figures_on(name, data):
    """The cascade's mean precision, the best line's, and logistic regression's."""
    X, y = (training := example(name).points.training).X, training.y
    with warnings.catch_warnings(action="ignore"):
        models = OptPrecClassifier().fit(X, y), LogisticRegression().fit(X, y)
    cascade, logistic = (model.decision_function(data.X) for model in models)
    scores = cascade, data.X @ best_direction(X, y).weights, logistic
    return [average_precision_score(data.y, each) for each in scores]


@pytest.mark.parametrize("points", ["training", "held out", "new"])
def test_the_three_verdicts_on_the_method_hold(points):
    def judged(name):
        own = example(name).points
        new = GALLERY[name].sample(5000, draw=1)
        return figures_on(
            name,
            new if points == "new" else own.data.subset(own.held_out == (points == "held out")),
        )

    cascade, best_line, _ = judged("wins")
    assert cascade > best_line + 0.05
    cascade, _, logistic = judged("draws")
    assert logistic > cascade - 0.01
    cascade, _, logistic = judged("fails")
    assert logistic > cascade + 0.05


def test_an_example_opens_with_what_its_caption_needs_and_takes_it_away_again():
    explorer = Explorer(replace(gallery_scene(), settings=Settings(kernel="rbf")))

    def choose(name, value):
        explorer.apply([{"type": "set", "name": name, "value": value}])
        return explorer.view()

    assert choose("example", "ring").scene.settings.kernel == "rbf"
    view = choose("example", "detour")
    assert view.scene.settings == Settings()
    assert "Click another" in view.film["caption"]
    assert not choose("kernel", "rbf").film["caption"]
    assert choose("reset", None).scene.settings == Settings()
    assert choose("example", "wins").scene.overlays == {"best_line"}
    view = choose("example", "six")
    assert (view.scene.overlays, len(view.run.training)) == (frozenset(), 6)
    assert (view.run.training.X % 1 == 0).all()
    assert view.run.training.X.mean(axis=0).tolist() == [3, 3]
    assert view.run.training.X.std(axis=0).tolist() == [2, 2]
    assert choose("example", "moons").scene.held_out_share == 0.25
