"""Another model beside the cascade: its scores, and the verdict on the two."""

from dataclasses import dataclass

import numpy as np

from optprec_core.arrays import Floats
from optprec_core.data.dataset import Dataset
from optprec_core.explain.fates import fates
from optprec_core.explain.logistic import scores_by_all_words
from optprec_core.explain.run import Run
from optprec_core.explain.standing import TOP_SIZES
from optprec_core.ranking.cut import Cut
from optprec_core.ranking.paired import Difference, Paired, compare_rankings, positives_first
from optprec_core.ranking.precision import mean_precision
from optprec_ui.notation import counted, shortened
from optprec_ui.scene.model import Points
from optprec_ui.session.contract import Contest

_FEW_POSITIVES = 10
_UNCLEAR = "not clearly different"
_HELP = (
    "The whole run against the other model, on the held-out points that both have scored. The "
    "range is a 95% interval from resampling those points, the same ones for both. The "
    "difference is taken before rounding. The inspector lists the points that the two disagree on "
    "most."
)


@dataclass(frozen=True, eq=False)
class OtherModel:
    """A score, or NaN, for each of a scene's points.

    `remark` goes with the verdict. `objection` says why there can be none, and what to do. Only a
    pinned run has a `run`.
    """

    name: str
    points: Points
    scores: Floats
    remark: str = ""
    objection: str = ""
    run: Run | None = None

    @property
    def called(self) -> str:
        """Its name within a sentence."""
        return f"the {self.name}" if self.run else self.name

    def rank_of(self, point: int) -> int | None:
        """A point's rank on its own side, if it has a score."""
        row = np.argmax(self.points.data.row_ids == point)
        scores = self.scored(int(self.points.held_out[row]))[1]
        return int(np.count_nonzero(scores >= self.scores[row])) or None

    def scored(self, side: int) -> tuple[Dataset, Floats]:
        """One side's points that have a score, and those scores."""
        rows = (self.points.held_out == bool(side)) & ~np.isnan(self.scores)
        return self.points.data.subset(rows), self.scores[rows]

    def against(self, run: Run, cut: Cut | None) -> tuple[int, Paired] | None:
        """The size of the top, and the held-out comparison, if a fair one can be made."""
        data, scores = self.scored(1)
        if self.objection or not data.y.any():
            return None
        nearest = min(TOP_SIZES, key=lambda size: abs(np.log(size / data.y.sum())))
        n = min(int(cut.value) if cut and cut.kind == "budget" else nearest, len(data))
        return n, compare_rankings(data.y, fates(run, data).scores, scores, n)


def given_scores(points: Points) -> OtherModel:
    """The scores that came with the points."""
    data, objection = points.data, ""
    assert data.scores is not None
    name = shortened(data.score_name, 20) or "your model"
    try:
        scores, reversed_ = positives_first(data)
    except ValueError as error:
        return OtherModel(name, points, data.scores, objection=f"No verdict on {name}. {error}")
    if data.split is None:
        objection = (
            f"No verdict: which rows was {name} trained on? It may have seen the held-out ones. "
            "Say so in a file with a column of train and test, or in a notebook with held_out."
        )
    elif n := int((points.held_out & ~data.split & ~np.isnan(scores)).sum()):
        objection = (
            f"No verdict: {name} was trained on {n:,} of the held-out points. Set “Share held out” "
            "back to “your split”."
        )
    remark = f"The scores of {name} favour the negatives, so they are reversed here." * reversed_
    return OtherModel(name, points, scores, remark, objection)


def fit_ensemble(points: Points) -> OtherModel:
    """Our own ensemble, on the training points."""
    from optprec_core.estimators.ensemble import ensemble_scorer

    scores, data, remark = ensemble_scorer(points.training)(points.data.X), points.data, ""
    if data.scores is not None:
        own = given_scores(points)
        unseen, theirs = own.scored(1)
        if unseen.y.any() and not own.objection:
            figure = mean_precision(unseen.y, theirs)
            remark = f"{own.name} has mean precision {figure:.2f}. {own.remark}".strip()
    return OtherModel("ensemble", points, scores, remark)


def all_words_model(points: Points) -> OtherModel:
    """The model that texts are usually given to."""
    scores = scores_by_all_words(points.data, ~points.held_out)
    remark = "Logistic regression uses all the words, and is usually better at texts."
    return OtherModel("logistic", points, scores, remark)


def contest(other_model: OtherModel, run: Run, cut: Cut | None) -> Contest:
    """Put the comparison into a table and a few sentences."""
    missing, lacking = np.isnan(other_model.scores), ""
    told: Contest = {
        "name": other_model.name,
        "table": [],
        "text": "",
        "help": _HELP,
        "checkable": False,
    }
    if n := int(missing.sum()):
        held_out = int(missing[other_model.points.held_out].sum())
        lacking = f"Left out for lack of a score: {counted(n, 'point')}, {held_out:,} held out."
        if other_model.run:
            lacking = (
                f"The table leaves out {counted(n, 'held-out point')} that the pinned run was "
                "fitted to, so it can differ from the figure below."
            )
    if (outcome := other_model.against(run, cut)) is None:
        text = f"A verdict needs a held-out positive that {other_model.called} has scored."
        return {**told, "text": other_model.objection or f"{text} {lacking}".strip()}
    size, (precision, top) = outcome
    ours, subject = ("this run",) * 2 if other_model.run else ("cascade", "the cascade")
    table = [
        ["held out, last stage", ours, other_model.name, "difference"],
        ["mean precision", *_cells(precision, ".2f")],
        [f"positives in top {size:,}", *_cells(top, ",.0f" if _is_whole(top) else ",.1f")],
    ]
    if (positives := int(other_model.scored(1)[0].y.sum())) < _FEW_POSITIVES:
        said = f"with {counted(positives, 'held-out positive')}, that settles nothing"
    elif _lead(precision) == _lead(top) == _UNCLEAR:
        said = "there is no clear difference in either figure"
    elif _lead(precision) == _lead(top):
        said = f"{subject} is {_lead(top)} on both"
    else:
        said = f"{subject} is {_lead(precision)} in mean precision, and {_lead(top)} at the top"
    text = " ".join(filter(None, (f"On this one split, {said}.", other_model.remark, lacking)))
    return {**told, "table": table, "text": text}


def _is_whole(figure: Difference) -> bool:
    return all(round(each, 6).is_integer() for each in figure[:2])


def _cells(figure: Difference, form: str) -> list[str]:
    first, second, low, high = figure
    # An end just below 0 keeps its sign, since the verdict goes by it.
    gap, low_text, high_text = (
        f"{first - second:+z{form}}",
        f"{low + 0:+{form}}",
        f"{high + 0:+{form}}",
    )
    difference = f"{gap} ({low_text} to {high_text})".replace("-", "−")
    return [f"{first:{form}}", f"{second:{form}}", difference]


def _lead(figure: Difference) -> str:
    return "ahead" if figure.low > 0 else "behind" if figure.high < 0 else _UNCLEAR
