"""The figures and the ranked list of one side: 0 for the training points, 1 for the held-out."""

import math

import numpy as np

from optprec_core.arrays import Ints
from optprec_core.data.dataset import Dataset
from optprec_core.explain.fates import fates
from optprec_core.explain.interval import wilson_interval
from optprec_core.explain.listing import Listing
from optprec_core.explain.run import Run
from optprec_ui.figures.charts import SIDES
from optprec_ui.notation import as_precision, counted, hundredths, shortened, subscripted
from optprec_ui.session.contract import Figure, RankedList, Score, Side

from .glossary import TERMS
from .narration import on_held_out


def side_of(run: Run, side: int) -> Side:
    """Name one side, and list its ranking after each stage."""
    data = run.side(side)
    n = int(data.y.sum())
    listings = [each.listing for each in run.standings(side) if each.listing]
    kind = "held-out point" if side else "training point" if len(run.held_out) else "point"
    points, positives = counted(len(data), kind), counted(n, "positive")
    circles = f"{positives} (circle{'s' * (n != 1)}) come{'s' * (n == 1)} first"
    return {
        "name": SIDES[side],
        "task": f"Rank {points} so that the {circles}.",
        "basis": positives if side else "on the points it was fitted to",
        "ranking": ranked_list(data, listings, fates(run, data).accepted_by),
    }


def score_of(run: Run, k: int, side: int, summary: str) -> Score:
    """Write out one side's figures at stage k. `summary` tells the stage as it was trained."""
    now, before = (
        (step.training, step.held_out)[side] for step in (run.steps[k], run.steps[k - 1])
    )
    assert now
    assert before
    assert now.listing
    n, accepted = int(run.side(side).y.sum()), now.listing.n_accepted
    # Between the figures as they are shown, so that the two always agree.
    change = hundredths(now.mean_precision) - hundredths(before.mean_precision) if k else 0

    def share(hits: int, total: int) -> str:
        if not total:
            return "nothing is accepted"
        spread = f" ({_interval(hits / total, total)})" if side else ""
        return f"{hits:,}/{total:,} = {hits / total:.2f}{spread}"

    found = now.listing.n_found
    numbers: list[Figure] = [
        {
            "name": "precision of the accepted",
            "value": share(found, accepted),
            "help": TERMS["precision"],
        },
        {"name": "recall of the accepted", "value": share(found, n), "help": TERMS["recall"]},
    ]
    if not side:
        name, size = f"size of {subscripted('S', k)}", f"{run.sizes[k]:,}"
        numbers.append({"name": name, "value": size, "help": TERMS["set Sₖ"]})
    if not side and run.guaranteed is not None:
        # Rounded down, since it is a promise.
        least = f"{math.floor(100 * run.guaranteed[k] + 1e-9) / 100:.2f}"
        numbers.append({"name": "guaranteed part", "value": least, "help": TERMS["guaranteed"]})
    return {
        "value": as_precision(now.mean_precision),
        "change": f"{abs(change) / 100:.2f}" if k else "",
        "trend": (change > 0) - (change < 0),
        "interval": _interval(now.mean_precision, n) if side else "",
        "numbers": numbers,
        "top": {
            str(size): share(hits, total) + (", with ties" if total > size else "")
            for size, (hits, total) in now.top.items()
        },
        "summary": on_held_out(run, k) if side else summary,
    }


def _interval(share: float, n: int) -> str:
    return "{:.2f} to {:.2f}".format(*wilson_interval(share, n))


def ranked_list(data: Dataset, listings: list[Listing], accepted_by: Ints) -> RankedList:
    """The points that these orders list, and the orders."""
    listed = np.zeros(len(data), bool)
    for listing in listings:
        listed[listing.rows] = True
    places = (np.cumsum(listed) - 1).astype(np.uint16 if listed.sum() < 2**16 else np.int32)
    ranking: RankedList = {
        "ids": data.row_ids[listed],
        "positive": data.y[listed].astype(np.uint16),
        "events": accepted_by[listed],
        "orders": [
            {
                "places": places[each.rows],
                "tied": each.tied.ravel(),
                "accepted": each.n_accepted,
                "found": each.n_found,
            }
            for each in listings
        ],
        "size": len(data),
        "positives": int(data.y.sum()),
    }
    if data.ids is not None:
        ranking["names"] = [shortened(name, 40) for name in data.ids[listed]]
    return ranking
