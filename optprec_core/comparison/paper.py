"""What the paper printed and claimed, and whether our figures bear it out."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from .methods import METHODS, TieRule
from .results import Cell, Column, beats

_ROWS = [method for method, about in METHODS.items() if about.family in ("peer", "paper")]
_PEERS = [method for method in _ROWS if METHODS[method].family == "peer"]
_LINEAR = ["optprec-1", "optprec-10", "optprec-25"]

_MEANS = {
    "Imports85": (85.2, 77.2, 72.9, 85.4, 88.9, 90.8, 90.6, 89.4, 74.6),
    "Glass": (69.8, 81.5, 74.3, 75.4, 72.1, 79.1, 93.1, 93.1, 80.7),
    "Sonar": (74.1, 77.1, 79.6, 80.9, 77.9, 77.5, 76.6, 76.4, 99.0),
}
_DEVIATIONS = {
    "Imports85": (15.2, 18.0, 23.2, 17.3, 14.4, 12.0, 12.1, 12.0, 15.8),
    "Glass": (11.7, 19.0, 15.1, 16.7, 15.6, 28.8, 9.4, 9.4, 14.1),
    "Sonar": (15.6, 13.9, 14.9, 12.7, 15.3, 17.2, 18.0, 17.8, 1.0),
}
PRINTED = {
    (name, method): (mean, deviation)
    for name in _MEANS
    for method, mean, deviation in zip(_ROWS, _MEANS[name], _DEVIATIONS[name], strict=True)
}
"""Table 1 of Tax, Loog and Duin: the mean and standard deviation × 100, by (dataset, method)."""

# The printed 99.0, less two of its standard deviations.
_ALMOST_PERFECT = 0.97


class Verdict(NamedTuple):
    """Whether a claim holds, and the figures that decide it."""

    holds: bool
    evidence: tuple[str, ...]


class Claim(NamedTuple):
    """A sentence of the paper's section 4 in our words, and the test that we put it to."""

    dataset: str
    statement: str
    criterion: str
    needs: Sequence[str]
    test: Callable[[Column, TieRule], Verdict]

    def judge(self, columns: Sequence[Column], rule: TieRule = "distance") -> Verdict | None:
        """Give the verdict, or None if a row that it needs has not been run."""
        for column in columns:
            if column.name != self.dataset or not set(self.needs) <= set(column.cells):
                continue
            # A peer that cannot be fitted is out of the race, but OptPrec itself must be there.
            failed = set(self.needs) - set(column.measured())
            if failed < set(_PEERS):
                return self.test(column, rule)
        return None


def _best(column: Column, methods: Sequence[str], rule: TieRule) -> tuple[Cell, str]:
    method, cell = max(column.measured(methods).items(), key=lambda item: item[1].mean(rule))
    return cell, f"{METHODS[method].title}: {100 * cell.mean(rule):.1f}"


def _slightly_ahead(column: Column, rule: TieRule) -> Verdict:
    (optprec, said), (peer, rival) = _best(column, _LINEAR, rule), _best(column, _PEERS, rule)
    return Verdict(optprec.mean(rule) > peer.mean(rule), (said, rival))


def _steadier(column: Column, rule: TieRule) -> Verdict:
    optprec, peer = (
        min(cell.deviation(rule) for cell in column.measured(methods).values())
        for methods in (_LINEAR, _PEERS)
    )
    evidence = f"OptPrec's deviation: {100 * optprec:.1f}", f"Steadiest peer's: {100 * peer:.1f}"
    return Verdict(optprec < peer, evidence)


def _far_ahead(column: Column, rule: TieRule) -> Verdict:
    optprec, said = _best(column, _LINEAR[1:], rule)
    holds = all(beats(optprec, peer, rule) for peer in column.measured(_PEERS).values())
    return Verdict(holds, (said, _best(column, _PEERS, rule)[1]))


def _beats(winners: list[str], losers: list[str], column: Column, rule: TieRule) -> Verdict:
    """Test the best of one group against the best of another."""
    (winner, said), (loser, other) = _best(column, winners, rule), _best(column, losers, rule)
    return Verdict(beats(winner, loser, rule), (said, other))


def _almost_perfect(column: Column, rule: TieRule) -> Verdict:
    kernel, said = _best(column, ["kernel-1"], rule)
    return Verdict(kernel.mean(rule) >= _ALMOST_PERFECT, (said,))


CLAIMS = (
    Claim(
        "Imports85",
        "OptPrec is slightly ahead of the other classifiers.",
        "The best linear OptPrec has a higher mean than every peer, significantly or not.",
        _LINEAR + _PEERS,
        _slightly_ahead,
    ),
    Claim(
        "Imports85",
        "OptPrec is a bit more robust than they are.",
        "The steadiest linear OptPrec has a smaller standard deviation than every peer.",
        _LINEAR + _PEERS,
        _steadier,
    ),
    Claim(
        "Glass",
        "OptPrec is significantly better than the other classifiers.",
        "The better of M = 10 and M = 25 beats every peer in the t-test.",
        _LINEAR[1:] + _PEERS,
        _far_ahead,
    ),
    Claim(
        "Glass",
        "One stage alone does poorly, beside 10 or 25.",
        "The better of M = 10 and M = 25 beats M = 1 in the t-test.",
        _LINEAR,
        partial(_beats, _LINEAR[1:], _LINEAR[:1]),
    ),
    Claim(
        "Sonar",
        "A line is not enough: the kernel is needed.",
        "Kernel OptPrec beats the best linear OptPrec in the t-test.",
        [*_LINEAR, "kernel-1"],
        partial(_beats, ["kernel-1"], _LINEAR),
    ),
    Claim(
        "Sonar",
        "Kernel OptPrec is almost perfect.",
        f"Its mean is at least {100 * _ALMOST_PERFECT:.0f}.",
        ["kernel-1"],
        _almost_perfect,
    ),
)
