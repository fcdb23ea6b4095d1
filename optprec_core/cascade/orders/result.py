"""The orders of removal that a search tried, as a graph of plain records.

An *order* is a tuple of row numbers: the negative removed at stage 0, at stage 1, and so on. It is
judged by its guaranteed part, which is eq. 14 over the positives that it captures.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ..stage import StopReason

Order = tuple[int, ...]


@dataclass(frozen=True)
class Edge:
    """One removal, and the stage that follows it.

    Attributes
    ----------
    row : int
        The negative that goes.
    dual : float or None
        Its dual: 0 if it is no support negative, and None at a collapse, where duals mean nothing.
    greedy : bool
        Whether the algorithm would choose it.
    target : int
        The position of the next stage among the nodes.
    n_captured : int
        How many new positives that stage captures, coming this way.
    gain : float
        What they add to the guaranteed part.
    """

    row: int
    dual: float | None
    greedy: bool
    target: int
    n_captured: int
    gain: float


@dataclass(frozen=True)
class Node:
    """A stage, shared by the orders that have removed and captured the same objects by then.

    Those orders have the same future, but may have captured earlier or later. `order`,
    `n_captured`, `guaranteed`, `best` and `best_order` speak of the best of them; for another,
    see its :class:`Route`.

    Attributes
    ----------
    stage : int
    removed : tuple of int
        The rows that went before this stage, ascending.
    order : tuple of int
        The same rows, in the best order that leads here.
    n_captured, n_captured_in_all : int
        The positives that this stage is the first to accept, and those of all stages so far.
    guaranteed : float
        The guaranteed part so far.
    best, best_order
        The highest guaranteed part found by way of this node, and the whole order that earns it.
    exact : bool
        Whether `best` is proven: every branch from here on was searched, or could not beat it even
        by capturing all the other positives at once.
    edges : tuple of Edge
        The greedy one first, then by falling dual. There are none where the run stops.
    cut : bool
        Whether the beam left out some of its edges, or all.
    collapsed : bool
    stop_reason : StopReason or None
    """

    stage: int
    removed: tuple[int, ...]
    order: Order
    n_captured: int
    n_captured_in_all: int
    guaranteed: float
    best: float
    best_order: Order
    exact: bool
    edges: tuple[Edge, ...]
    cut: bool
    collapsed: bool
    stop_reason: StopReason | None


@dataclass(frozen=True)
class Route:
    """One order, traced through the graph.

    Attributes
    ----------
    order : tuple of int
    nodes : tuple of int
        For each stage, the position of its node. There is one more stage than there are removals.
    so_far, reachable : tuple of float
        For each stage, this order's guaranteed part, and the best that it could still reach.
    """

    order: Order
    nodes: tuple[int, ...]
    so_far: tuple[float, ...]
    reachable: tuple[float, ...]

    @classmethod
    def through(cls, nodes: Sequence[Node], start: Sequence[int]) -> "Route":
        """Make these removals from the first node on, and then the best ones."""
        order, visited, so_far = list(start), [0], [nodes[0].guaranteed]
        while True:
            node = nodes[visited[-1]]
            if node.stage == len(order):
                order += node.best_order[node.stage :]
            if node.stage == len(order):
                break
            edge = next((edge for edge in node.edges if edge.row == order[node.stage]), None)
            if edge is None:
                raise ValueError(
                    f"The search did not remove row {order[node.stage]} at stage {node.stage} of "
                    "this order: search again with the order as forced_removals."
                )
            visited.append(edge.target)
            so_far.append(so_far[-1] + edge.gain)
        to_come = (nodes[i].best - nodes[i].guaranteed for i in visited)
        reachable = (own + more for own, more in zip(so_far, to_come, strict=True))
        return cls(tuple(order), tuple(visited), tuple(so_far), tuple(reachable))

    @property
    def forced_removals(self) -> dict[int, int]:
        """The order as {stage: row}, as ``fit`` and ``run_cascade`` take it."""
        return dict(enumerate(self.order))

    @property
    def guaranteed(self) -> float:
        """The guaranteed part after the last stage."""
        return self.so_far[-1]


@dataclass(frozen=True)
class BestRemovals:
    """The outcome of :func:`best_removals`.

    Attributes
    ----------
    best, greedy, given : Route
        The best order found, the algorithm's own, and that of the `forced_removals` which the
        search was given. Each has been run through the cascade. If nothing beats the greedy order,
        `best` equals it.
    exact : bool
        Whether `best` is the best of all orders of support negatives. It is False if the search
        was cut short before that was proven, or met a program whose optimum depends on the way
        to it.
    nodes : tuple of Node
        By stage, from the one of stage 0.
    n_programs : int
        How many stages were solved.
    """

    best: Route
    greedy: Route
    given: Route
    exact: bool
    nodes: tuple[Node, ...]
    n_programs: int

    def __repr__(self) -> str:
        return (
            f"BestRemovals(forced_removals={self.forced_removals}, "
            f"guaranteed={self.guaranteed:.4f}, exact={self.exact})"
        )

    @property
    def forced_removals(self) -> dict[int, int]:
        """The best order as {stage: row}, as ``fit`` and ``run_cascade`` take it."""
        return self.best.forced_removals

    @property
    def guaranteed(self) -> float:
        """The best order's guaranteed part."""
        return self.best.guaranteed

    def follow(self, start: Sequence[int]) -> Route:
        """Trace the order that starts with these removals and goes on in the best way."""
        return Route.through(self.nodes, start)
