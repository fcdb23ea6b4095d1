"""Two known distributions: what the class ratio does to them, and how a sample closes in."""

import numpy as np

from optprec_core.essay.sampling import PAIRS, growing_sample
from optprec_core.population import Populations
from optprec_ui.figures import style
from optprec_ui.figures.charts import staircase
from optprec_ui.figures.grids import fixed, recall_figure
from optprec_ui.figures.style import Json, plot
from optprec_ui.figures.timeline import by_stage, during, moment
from optprec_ui.figures.traces import beaded
from optprec_ui.notation import counted

from .parts import FILL, corner

_RATIOS = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000)
_SIZES = (5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
_SAMPLE_RATIO = 10
_N_SAMPLES = 6
_RECALLS = np.r_[1e-6, np.linspace(0.002, 0.998, 200), 1 - 1e-6]
_SHADED: Json = {"fill": "tozeroy", "fillcolor": FILL}


def imbalance(pair: str) -> Json:
    """The densities, the ROC curve and the precision-recall curve, for each class ratio."""
    positive, negative = PAIRS[pair]
    both, scores = Populations(positive, negative), np.linspace(-4, 7, 220)
    values, auc = [both.mean_precision(ratio) for ratio in _RATIOS], both.roc_auc()

    crowd: Json = {"fill": "tozeroy", "fillcolor": style.themed("#535b6d28", "#aab1c228")}
    negatives = (
        style.line(scores, r * negative.pdf(scores), style.NEGATIVE, name="negatives", **crowd)
        for r in _RATIOS
    )
    # The axis gives way more slowly than the ratio grows, so that the positives stay in sight.
    peak = max(positive.pdf(scores).max(), negative.pdf(scores).max())
    heights = by_stage([0, 1.25 * peak * ratio**0.4] for ratio in _RATIOS)
    densities = style.figure(
        [
            by_stage(negatives),
            style.line(scores, positive.pdf(scores), style.POSITIVE, name="positives", **_SHADED),
        ],
        fixed("score", scores[0], scores[-1]),
        fixed("how many", 0, 1, showticklabels=False, showgrid=False) | {"range": heights},
    )
    roc = recall_figure(
        [
            style.line(
                np.r_[both.curve(_RECALLS)[1], 1],
                np.r_[_RECALLS, 1],
                style.TEXT,
                name="curve",
                **crowd,
            )
        ],
        "share of negatives accepted",
        "recall",
        annotations=[corner(f"ROC AUC <b>{auc:.3f}</b>", x=0.95)],
    )
    curves = (_population_curve(both, ratio) for ratio in _RATIOS)
    notes = (corner(f"mean precision <b>{value:.3f}</b>") for value in values)
    plots = {
        "densities": plot(
            "The two populations",
            "Each density times the size of its class. The negatives soon outgrow the plot.",
            densities,
            [
                style.key("━", style.POSITIVE, "positives"),
                style.key("━", style.NEGATIVE, "negatives"),
            ],
        ),
        "roc": plot("ROC curve", "Both axes are shares of one class, so the ratio drops out.", roc),
        "population": plot(
            "Precision and recall",
            "Eq. 6 at every threshold. The area under it is eq. 8.",
            recall_figure([by_stage(curves)], annotations=[by_stage(notes)]),
        ),
    }
    sentences = [
        f"With {counted(ratio, 'negative')} to each positive, mean precision is {value:.3f}. "
        f"ROC AUC is {auc:.3f}, as it is at every ratio."
        for ratio, value in zip(_RATIOS, values, strict=True)
    ]
    control = ("Negatives to each positive", "N⁻ / N⁺. The two distributions stay as they are.")
    stops = [f"{ratio:,} to 1" for ratio in _RATIOS]
    return {"plots": plots, "control": control, "stops": stops, "sentences": sentences, "start": 0}


def convergence(pair: str) -> Json:
    """A sample's curve and mean precision beside the population's, for each size of sample."""
    both = Populations(*PAIRS[pair])
    truth = both.mean_precision(_SAMPLE_RATIO)
    samples = [
        growing_sample(*PAIRS[pair], _SAMPLE_RATIO, _SIZES, seed) for seed in range(_N_SAMPLES)
    ]
    steps = by_stage(staircase(each, style.TEXT, 1.8, "solid", "sample") for each in samples[0])
    paths = [
        beaded(_SIZES, [one.mean_precision for one in sample], colour, width, 3 * width, name=name)
        | during(moment(np.arange(len(_SIZES))))
        for sample, colour, width, name in [
            *((other, style.FAINT, 1, f"sample {n}") for n, other in enumerate(samples[1:], 2)),
            (samples[0], style.TEXT, 2, "this sample"),
        ]
    ]
    ends = [_SIZES[0] / 1.3, _SIZES[-1] * 1.3]
    estimates = style.figure(
        [style.line(ends, [truth, truth], style.POSITIVE, name="population"), *paths],
        fixed("positives in the sample", *np.log10(ends), type="log", dtick=1, tickformat=","),
        fixed("mean precision", 0, 1.04, dtick=0.25),
    )
    keys = [style.key("━", style.POSITIVE, "population"), style.key("━", style.TEXT, "sample")]
    plots = {
        "sample": plot(
            "One sample's curve",
            "The staircase of eq. 11 over the curve of eq. 6.",
            recall_figure([_population_curve(both, _SAMPLE_RATIO), steps]),
            keys,
        ),
        "estimates": plot(
            "The estimate as the sample grows",
            "Each path is one sample, to which more objects are added.",
            estimates,
            [*keys, style.key("━", style.FAINT, "other samples")],
        ),
    }
    sentences = [
        f"{n:,} positives and {n * _SAMPLE_RATIO:,} negatives give {each.mean_precision:.3f}. "
        f"At this fixed ratio of {_SAMPLE_RATIO} to 1, the integral gives {truth:.3f}."
        for n, each in zip(_SIZES, samples[0], strict=True)
    ]
    control = ("Size of the sample", f"With {_SAMPLE_RATIO} negatives to each positive.")
    stops = [counted(n, "positive") for n in _SIZES]
    return {"plots": plots, "control": control, "stops": stops, "sentences": sentences, "start": 2}


def _population_curve(both: Populations, ratio: int) -> Json:
    precisions, _ = both.curve(_RECALLS, ratio)
    return style.line(_RECALLS, precisions, style.POSITIVE, name="population", **_SHADED)
