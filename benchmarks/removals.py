"""What the best order of removals takes to find, and what it gains, on each gallery example."""

import time
import timeit
from collections.abc import Callable
from functools import partial

from optprec_core import best_removals, mean_precision, run_cascade
from optprec_core.cascade.scoring import score
from optprec_core.cascade.stage import Stage
from optprec_core.data.dataset import Dataset
from optprec_core.gallery import GALLERY

STAGES = 12
NEW_POINTS = 20_000


def fit(data: Dataset, anchor: bool, forced: dict[int, int] | None = None) -> list[Stage]:
    stages = run_cascade(data.X, data.y, max_stages=STAGES, anchor=anchor, forced_removals=forced)
    return list(stages)


def least_seconds(work: Callable[[], object]) -> float:
    """Processor time, the best of five."""
    return min(timeit.repeat(work, timer=time.process_time, repeat=5, number=1))


def table(anchor: bool) -> None:
    name = "Anchored" if anchor else "The paper's program"
    print(f"| {name} | Greedy | Best | Exact | Programs | Search | ÷ one fit | On new points |")
    print("|---|---|---|---|---|---|---|---|")
    for example in GALLERY.values():
        data = example.sample()
        search = partial(best_removals, data.X, data.y, max_stages=STAGES, anchor=anchor)
        found, ours, one = (
            search(),
            least_seconds(search),
            least_seconds(partial(fit, data, anchor)),
        )
        on_new = "-"
        # A real dataset has no new points to draw.
        if example.max_size >= NEW_POINTS:
            new = example.sample(NEW_POINTS, draw=1)
            runs = (fit(data, anchor, forced) for forced in (None, found.forced_removals))
            on_new = ", ".join(f"{mean_precision(new.y, score(run, new.X)):.3f}" for run in runs)
        print(
            f"| {example.title} | {found.greedy.guaranteed:.3f} | {found.guaranteed:.3f} | "
            f"{'yes' if found.exact else 'no'} | {found.n_programs:,} | {ours * 1e3:,.0f} ms | "
            f"{ours / one:.0f}× | {on_new} |"
        )


def main() -> None:
    for anchor in (True, False):
        table(anchor)
        print()


if __name__ == "__main__":
    main()
