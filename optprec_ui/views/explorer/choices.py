"""Your order of removals beside the greedy one and the best: the search, and the verdict."""

from dataclasses import dataclass, replace

from optprec_core.cascade.orders.result import BestRemovals, Route
from optprec_core.cascade.orders.search import search_orders
from optprec_core.explain.interval import wilson_interval
from optprec_core.explain.run import Run, fit_run
from optprec_ui.limits import MAX_SEARCH_CELLS, MAX_SEARCH_NODES
from optprec_ui.notation import counted, hundredths
from optprec_ui.scene.model import Points
from optprec_ui.session.contract import OrderScore, Verdict
from optprec_ui.session.work import Progress, Work, step_deadline

# A program costs about as much as this many more rows would, whatever its own number.
_ROWS_OVERHEAD = 2_500


@dataclass(frozen=True, eq=False)
class Choices:
    """A search, with the runs of its three orders."""

    found: BestRemovals
    yours: Run
    greedy: Run
    best: Run

    @property
    def best_name(self) -> str:
        return "best order" if self.found.exact else "best order found"

    def departures(
        self, route: Route, turn: tuple[int, int] | None = None
    ) -> list[tuple[int, int]]:
        """The removals to force, as (stage, id), for a run to follow a route.

        With `turn`, a stage and a row, it leaves the route there by removing that row.
        """
        order = route.order if turn is None else (*route.order[: turn[0]], turn[1])
        nodes, run, own = self.found.nodes, self.yours, self.found.greedy.order
        if run.settings.removal == "dual":
            forced = [k for k, row in enumerate(order) if row != nodes[route.nodes[k]].edges[0].row]
        else:
            # The graph knows another rule's choices only along that rule's own run.
            forced = [k for k in range(len(order)) if order[: k + 1] != own[: k + 1]]
        return [(k, run.id(order[k])) for k in forced]


def search_choices(points: Points, run: Run) -> Work[Choices]:
    """Search the orders of removal, as many stages deep as this run of the points was allowed."""
    doing = "Searching the orders of removal"
    yield Progress(0, doing)
    settings = run.settings
    if run.interrupted:
        settings = replace(settings, max_stages=len(run.stages))
    X = run.features(run.training.X)
    affordable = MAX_SEARCH_CELLS // (X.shape[1] * (len(X) + _ROWS_OVERHEAD))
    yours = {s.index: s.removed for s in run.stages if s.forced and s.removed is not None}
    most = min(affordable, MAX_SEARCH_NODES)
    search = search_orders(X, run.training.y, settings, yours, most, step_deadline)
    greedy = fit_run(points.data, points.held_out, settings) if run.forced else run

    choices: Choices | None = None
    for share, found in search:
        if found and not (choices and choices.found is found):
            choices = Choices(found, run, greedy, best=greedy)
            if forced := dict(choices.departures(found.best)):
                best = fit_run(points.data, points.held_out, settings, forced)
                choices = replace(choices, best=best)
        yield Progress(share, doing, choices)
    assert choices
    return choices


def verdict(choices: Choices) -> Verdict:
    """Score the orders, and say which won in training and whether that holds on new points."""
    found, forced = choices.found, bool(choices.yours.forced)
    yours, greedy, best = (round(r.guaranteed, 3) for r in (found.given, found.greedy, found.best))
    # The page may have played this order itself, so it is not called the user's.
    on_best = best > greedy and found.given.order == found.best.order
    rows = [("yours", choices.yours)] * (forced and not on_best)
    rows += [("greedy", choices.greedy), ("best", choices.best)]
    none_better = (
        "the search finds nothing better"
        if found.exact
        else "a partial search finds nothing better"
    )
    if not forced:
        told = "Greedy can be beaten here." if best > greedy else f"Greedy holds: {none_better}."
    elif on_best:
        told = f"This is the {choices.best_name}: it beats greedy."
    elif yours == best:
        told = f"You {'beat' if yours > greedy else 'equal'} greedy, and {none_better}."
    elif yours > greedy:
        told = "You beat greedy, but can do better still."
    else:
        told = f"You {'lose to' if yours < greedy else 'only equal'} greedy"
        told += f", and {none_better} than greedy." if best == greedy else ", which can be beaten."
    scope = "all orders that remove only negatives which a line rests on"
    return {
        "scores": [_score(name, run) for name, run in rows],
        "text": told + (_on_new_points(choices) if best > greedy else ""),
        "help": "An order is judged by its guaranteed part after the last stage. "
        + (
            f"The best is proven among {scope}."
            if found.exact
            else f"The search could not cover {scope}."
        ),
        "best": choices.departures(found.best) if best > greedy and not on_best else None,
    }


def unsearched_verdict(yours: Run, greedy: Run, reason: str) -> Verdict:
    """Score your order and the greedy one, and say why there is no best."""
    scores = [_score("yours", yours), _score("greedy", greedy)]
    return {"scores": scores, "text": reason, "help": "", "best": None}


def endings(choices: Choices) -> dict[int, str]:
    """If the run on show is the best order, and greedy is not: what its stages say of that."""
    found, run, greedy = choices.found, choices.yours, choices.greedy
    if found.given.order != found.best.order or found.guaranteed <= found.greedy.guaranteed:
        return {}
    name, ((parting, point), *later) = choices.best_name, choices.departures(found.best)
    unlike = ", where greedy would not" * (run.settings.removal == "dual")
    told = {k: f"This order removes negative {other} next{unlike}." for k, other in later}

    def theirs(k: int) -> int:
        return greedy.n_captured[min(k, len(greedy.stages) - 1)]

    # A higher guaranteed part needs a stage by which more is captured.
    pays = next(k for k, n in enumerate(run.n_captured) if n > theirs(k))
    behind = any(run.n_captured[k] < theirs(k) for k in range(pays))
    told[parting] = (
        f"Greedy would remove negative {run.id(found.greedy.order[parting])} next. This order, "
        f"the {name.replace(' order', '')}, removes {point} instead, which "
        f"{'costs at first but ' * behind}pays at stage {pays}: by "
        f"then it has {counted(run.n_captured[pays], 'positive')} to greedy's {theirs(pays):,}, "
        "and an earlier capture has fewer negatives ahead of it."
    )
    return told


def _score(name: str, run: Run) -> OrderScore:
    unseen, held_out = run.steps[-1].held_out, ""
    if unseen:
        low, high = wilson_interval(unseen.mean_precision, int(run.held_out.y.sum()))
        held_out = f"{unseen.mean_precision:.2f} ({low:.2f}–{high:.2f})"
    guaranteed = "" if run.guaranteed is None else f"{run.guaranteed[-1]:.3f}"
    return {"name": name, "guaranteed": guaranteed, "heldOut": held_out}


def _on_new_points(choices: Choices) -> str:
    best, greedy = (run.steps[-1].held_out for run in (choices.best, choices.greedy))
    if not (best and greedy):
        return ""
    if hundredths(best.mean_precision) <= hundredths(greedy.mean_precision):
        return f" On new points the {choices.best_name} is no better than greedy, as is usual."
    low, _ = wilson_interval(best.mean_precision, int(choices.best.held_out.y.sum()))
    doubt = ", though that may be chance" if low <= greedy.mean_precision else ""
    return f" The {choices.best_name} beats greedy on new points too{doubt}."
