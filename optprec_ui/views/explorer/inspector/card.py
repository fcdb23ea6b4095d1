"""A point's card: what became of it, and which of its features decided that."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from optprec_core.data.words import marked
from optprec_core.explain.fates import removal_stages
from optprec_core.explain.point import PointFacts
from optprec_core.explain.run import Run
from optprec_ui.figures.inspector import rank_by_stage
from optprec_ui.notation import counted, short
from optprec_ui.scene import edits
from optprec_ui.session.blocks import Spread
from optprec_ui.session.contract import Lateness
from optprec_ui.session.panel import Panel

from ..tables import written_values
from .program import StageNumbers
from .subject import Subject

_MOST_FEATURES = 12


def fill_card(panel: Panel, subject: Subject, point: int) -> Lateness | None:
    """Describe a point. For a training positive in a plane, also return why it comes late."""
    run, space = subject.run, subject.space
    if (facts := subject.cached(PointFacts, run, point)) is None:
        return None

    def flip() -> None:
        space.commit(edits.flip(space.scene, point))
        now = "negative" if facts.positive else "positive"
        space.notice = (
            f"Point {point} is now a {now}, and the run is refitted. Undo takes that back."
        )

    panel.text(" ".join([*_fate(subject, facts), *_duplicates(subject, facts)]), "plain")
    if facts.data.text_name:
        _message(panel, run, facts)
    if facts.data.without_words().feature_names:
        _features(panel, run, facts)
    panel.plot("rank", rank_by_stage(facts.ranks, len(facts.data), subject.k))
    if not facts.side:
        panel.text(_in_the_program(subject, facts))
    stage = run.stages[subject.k]
    if stage.removed not in (None, facts.row) and StageNumbers(run, stage.index).can_remove(point):
        force = partial(space.receive, [{"type": "force", "stage": stage.index, "id": point}])
        panel.button(f"Remove it at stage {stage.index}", force, "Instead of the greedy choice.")
    panel.button("Flip and refit", flip, "Give it the other label, and see what changes.")
    if facts.depth is None:
        return None
    (fewest, weights), ahead = facts.depth, np.array([len(facts.negatives_ahead)])
    return {"ids": np.array([point]), "ahead": ahead, "fewest": fewest, "weights": weights}


def _fate(subject: Subject, facts: PointFacts) -> Iterator[str]:
    if subject.run.settings.combine == "average":
        what = f"The average of the stages {'accepts' if facts.accepted else 'rejects'} it"
    else:
        who = f"stage {facts.decider}" if facts.accepted else "no stage"
        what = f"In the whole run, {who} accepts it"
    outcomes = (("rightly", "so it is a false alarm"), ("so it is missed", "so it is found"))
    yield f"{what}, {outcomes[facts.positive][facts.accepted]}."
    if facts.positive:
        others = f"{subject.count(facts.negatives_ahead, 'negative')} at or before it"
    else:
        others = f"{subject.count(facts.positives_behind, 'positive')} at or behind it"
    among = counted(len(facts.data), ("training point", "held-out point")[facts.side])
    yield f"After the last stage it has rank {facts.ranks[-1]:,} of {among}, with {others}."
    if subject.other and (rank := subject.other.rank_of(facts.data.row_ids[facts.row])):
        yield f"By {subject.other.called} it has rank {rank:,}."


def _duplicates(subject: Subject, facts: PointFacts) -> Iterator[str]:
    kinds = zip(facts.duplicates, ("negative", "positive"), strict=True)
    if counts := [subject.count(ids, noun) for ids, noun in kinds if len(ids)]:
        mixed = len(facts.duplicates[not facts.positive]) > 0
        yield (
            f"Its features are exactly those of {' and '.join(counts)} elsewhere in the data"
            f"{', so no setting can tell them apart' * mixed}."
        )


def _in_the_program(subject: Subject, facts: PointFacts) -> str:
    run, k, row = subject.run, subject.k, facts.row
    gone = int(removal_stages(run)[row])
    removal = f"Stage {gone} removes it. " * (gone >= 0)
    if 0 <= gone < k or run.stages[k].collapsed:
        return removal
    certificate = StageNumbers(run, k).certificate
    slack = f"its slack is {short(certificate.slacks[row])} and " * facts.positive
    return (
        f"{removal}In the program of stage {k}, {slack}its dual is {short(certificate.duals[row])}."
    )


def _features(panel: Panel, run: Run, facts: PointFacts) -> None:
    """Those that do most come first."""
    data = facts.data.without_words()
    sizes = np.abs(facts.effects[: data.X.shape[1]])
    rows: list[Spread] = []
    for j in np.argsort(-sizes, kind="stable")[:_MOST_FEATURES].tolist():
        value, spreads = float(data.X[facts.row, j]), facts.spreads[:, :, j]
        low, high = float(spreads.min()), float(spreads.max())
        # A far value must not squeeze the classes into a dot.
        shown = np.clip(value, 2 * low - high, 2 * high - low) if high > low else value
        places = np.append(spreads, shown) - min(low, shown)
        places = places / places.max() if places.max() else places + 0.5
        rows.append(
            {
                "name": data.feature_names[j],
                "value": written_values(data, j, [facts.row])[0],
                "place": float(places[-1]),
                "spreads": places[:-1].reshape(2, -1).tolist(),
                "help": " ".join(
                    f"{name}: median {short(each[2])}, nine in ten from {short(each[0])} to "
                    f"{short(each[-1])}."
                    for name, each in zip(("Negatives", "Positives"), spreads, strict=True)
                ),
                "effect": float(facts.effects[j] / sizes.max()) if sizes.any() else 0.0,
            }
        )
    effect = f"effect {_where(run, facts)}" if sizes.any() else ""
    panel.blocks.append({"kind": "spreads", "rows": rows, "effect": effect})
    if len(sizes) > _MOST_FEATURES:
        panel.text(
            f"These are {_MOST_FEATURES} of its {len(sizes):,} features. Export has them all."
        )


def _message(panel: Panel, run: Run, facts: PointFacts) -> None:
    """The whole text, with the words that moved it."""
    data = facts.data
    assert data.faces is not None
    columns = slice(data.X.shape[1] - len(data.words), None)
    # The negatives' median lacks nearly every word, and then a word's effect is that of having it.
    effects = facts.effects[columns] * data.X[facts.row, columns]
    shares = dict(zip(data.words, effects / np.abs(effects).max(initial=1e-300), strict=True))
    panel.blocks.append({"kind": "message", "pieces": marked(data.faces[facts.row], shares)})
    if effects.any():
        ways = [
            ("bold words speak for a positive", effects > 0),
            ("struck words speak against", effects < 0),
        ]
        said = ", and ".join(way for way, which in ways if which.any())
        panel.text(f"{_where(run, facts).capitalize()}, {said}.")
    else:
        panel.text(f"None of its words moves it. The run knows only {len(data.words)} words.")


def _where(run: Run, facts: PointFacts) -> str:
    return "in the average" if run.settings.combine == "average" else f"at stage {facts.decider}"
