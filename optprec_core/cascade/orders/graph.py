"""Grow the graph of orders stage by stage, and find the best way through it."""

from collections.abc import Generator
from dataclasses import dataclass, field

from ..loop import stop_reason
from ..scoring import guaranteed_terms
from ..stage import StopReason
from .outcomes import Outcome, Outcomes
from .result import Edge, Node, Order

# Of orders that are equal up to rounding the first stands, which is the greedier one.
_EQUAL = 1e-12


@dataclass(eq=False)
class _State:
    """A node in the making. `captured` has a bit for each positive captured so far."""

    outcome: Outcome
    captured: int
    apart: bool
    stop_reason: StopReason | None
    order: Order = ()
    guaranteed: float = -1.0
    n_captured: int = 0
    run_starts: list[Order] = field(default_factory=list)
    """The starts of real runs that lead here."""
    children: dict[int, tuple["_State", int, float]] = field(default_factory=dict)
    cut: bool = False


_Layer = dict[tuple[frozenset[int], int, Order | None], _State]


def grow_graph(outcomes: Outcomes, max_nodes: int) -> Generator[None, None, tuple[Node, ...]]:
    """Branch on every support negative, and yield after each node that may have taken a solve.

    Each stage gets an equal share of the nodes that are left, and a stage that would need more
    branches from its best nodes only: a beam. The orders that were run are always followed.
    """
    first: _Layer = {}
    root, *_ = _enter(first, outcomes, None, ())
    root.run_starts.append(())
    states, layer = [root], [root]
    depth = max(map(len, outcomes.runs))
    while layer:
        width = (max_nodes - len(states)) // max(depth - len(layer[0].order), 1)
        following: _Layer = {}
        layer.sort(key=lambda state: (-round(state.guaranteed, 12), state.outcome.objective))
        for state in layer:
            if state.stop_reason:
                continue
            run_rows = {row for start in state.run_starts for row in outcomes.steps[start]}
            for row in dict.fromkeys([*state.outcome.branches, *sorted(run_rows)]):
                if len(following) >= width and row not in run_rows:
                    state.cut = True
                    continue
                state.children[row] = _enter(following, outcomes, state, (*state.order, row))
                state.children[row][0].run_starts += [
                    (*start, row) for start in state.run_starts if row in outcomes.steps[start]
                ]
                yield
        layer = list(following.values())
        states += layer
    return _frozen(states, outcomes.n_positives)


def _enter(
    layer: _Layer, outcomes: Outcomes, parent: _State | None, order: Order
) -> tuple[_State, int, float]:
    """Find or make the state that an order reaches, and tell what it captures and gains there."""
    before, so_far = (parent.captured, parent.guaranteed) if parent else (0, 0.0)
    apart = order in outcomes.apart and (parent is None or parent.apart)
    outcome, k = outcomes.after(order, apart), len(order)
    captured = before | outcome.accepted
    key = frozenset(order), captured, order if apart else None
    if key not in layer:
        recall = captured.bit_count() / outcomes.n_positives
        stop = stop_reason(outcomes.settings, k, recall, outcomes.n_negatives - k)
        layer[key] = _State(outcome, captured, apart, stop)
    state, n_new = layer[key], (captured ^ before).bit_count()
    gain = guaranteed_terms(before.bit_count(), n_new, k) / outcomes.n_positives
    if so_far + gain > state.guaranteed + _EQUAL:
        state.order, state.guaranteed, state.n_captured = order, so_far + gain, n_new
    return state, n_new, gain


def _frozen(states: list[_State], n_positives: int) -> tuple[Node, ...]:
    """Work back from the last stage, so that each node knows the best that its children reach."""
    position = {state: i for i, state in enumerate(states)}
    nodes: dict[_State, Node] = {}
    # The most that could still be gained from a state, counting the branches that were cut.
    ceiling: dict[_State, float] = {}
    for state in reversed(states):
        outcome, k = state.outcome, len(state.order)
        to_come, rest, edges = -1.0, state.order[k:], []
        for row, (child, n_new, gain) in state.children.items():
            node = nodes[child]
            if (more := gain + node.best - node.guaranteed) > to_come + _EQUAL:
                to_come, rest = more, (row, *node.best_order[k + 1 :])
            dual = None if outcome.collapsed else outcome.branches.get(row, 0.0)
            edges.append(Edge(row, dual, row == outcome.greedy, position[child], n_new, gain))
        n_captured = state.captured.bit_count()
        n_left = n_positives - n_captured if state.cut else 0
        all_at_once = guaranteed_terms(n_captured, n_left, k + 1)
        by_children = (gain + ceiling[child] for child, _, gain in state.children.values())
        ceiling[state] = max([all_at_once / n_positives, *by_children])
        nodes[state] = Node(
            stage=k,
            removed=tuple(sorted(state.order)),
            order=state.order,
            n_captured=state.n_captured,
            n_captured_in_all=n_captured,
            guaranteed=state.guaranteed,
            best=state.guaranteed + max(to_come, 0.0),
            best_order=state.order + rest,
            exact=ceiling[state] <= max(to_come, 0.0) + 1e3 * _EQUAL,
            edges=tuple(edges),
            cut=state.cut,
            collapsed=outcome.collapsed,
            stop_reason=state.stop_reason,
        )
    return tuple(nodes[state] for state in states)
