"""The map of choices: the three orders' paths, and the branches that leave them."""

from optprec_core.cascade.orders.result import Edge, Route
from optprec_ui.limits import MAX_MAPPED_STAGES
from optprec_ui.session.contract import Branch, ChoiceMap, Junction

from .choices import Choices

_MAX_SIDE_BRANCHES = 2


def choice_map(choices: Choices) -> ChoiceMap:
    """List the stages that the paths pass through, each with its branches. The rest is folded."""
    found = choices.found
    # Where paths have met, a side branch continues the first of these that is there.
    routes = {"yours": found.given, "best": found.best, "greedy": found.greedy}
    if not choices.yours.forced:
        routes = {"greedy": found.greedy, "best": found.best}
    n_stages = max(len(route.order) for route in routes.values())
    junctions: list[Junction] = []
    unequal = False
    for k in range(min(n_stages, MAX_MAPPED_STAGES)):
        going_on = {name: route for name, route in routes.items() if k < len(route.order)}
        for node in dict.fromkeys(route.nodes[k] for route in going_on.values()):
            here = {name: route for name, route in going_on.items() if route.nodes[k] == node}
            unequal |= len({round(route.so_far[k], 9) for route in here.values()}) > 1
            branches = [_branch(choices, here, k, edge) for edge in found.nodes[node].edges]
            aside = sorted((b for b in branches if not b["paths"]), key=lambda b: -b["reach"])
            folded = aside[_MAX_SIDE_BRANCHES:]
            shown = [branch for branch in branches if branch not in folded]
            junctions.append({"node": node, "stage": k, "branches": shown, "folded": len(folded)})
    note = (
        "Each box removes a negative: +new positives, and the best guaranteed part still in reach."
    )
    if unequal:
        note += " Where paths have met, that figure is for the path of a box's first letter."
    if not found.exact:
        note += " The search was cut short, so more may be in reach."
    if n_stages > MAX_MAPPED_STAGES:
        note += f" Only the first {MAX_MAPPED_STAGES} stages are drawn."
    if not junctions:
        note = "This run has one stage, so there is nothing to choose."
    return {"junctions": junctions, "paths": list(routes), "note": note}


def _branch(choices: Choices, here: dict[str, Route], k: int, edge: Edge) -> Branch:
    paths = [name for name, route in here.items() if route.order[k] == edge.row]
    route, target = here[paths[0] if paths else next(iter(here))], choices.found.nodes[edge.target]
    point = choices.yours.id(edge.row)
    return {
        "id": point,
        "target": edge.target,
        "captures": edge.n_captured,
        "reach": route.so_far[k] + edge.gain + target.best - target.guaranteed,
        "ends": target.stop_reason is not None,
        "paths": paths,
        "forced": choices.departures(route, (k, edge.row)),
    }
