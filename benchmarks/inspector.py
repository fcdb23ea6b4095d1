"""How long the inspector takes to open on the mammography data, against one fit."""

import os
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median

from optprec_core import OptPrecClassifier, read_dataset
from optprec_core.comparison.datasets import FOLDER_VARIABLE
from optprec_ui.figures.timeline import encoded
from optprec_ui.scene.model import Scene, scene_of
from optprec_ui.views.explorer import Explorer


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def one_round(scene: Scene) -> tuple[float, float, float]:
    """The estimator's fit, the page's fit, and the first view of lost precision."""
    explorer, data = Explorer(scene), scene.points.training
    fits = seconds(lambda: OptPrecClassifier().fit(data.X, data.y)), seconds(explorer.view)
    explorer.apply([{"type": "inspect", "tab": "Lost precision", "point": None}])
    return *fits, seconds(lambda: encoded(explorer.view().live))


def main() -> None:
    if not (folder := os.environ.get(FOLDER_VARIABLE)):
        raise SystemExit(f"Name the folder of public data in {FOLDER_VARIABLE}.")
    data = read_dataset(Path(folder) / "retrieval" / "mammography.csv")
    scene = replace(scene_of(data, "", ""), judge_held_out=True)
    estimator, page, view = map(median, zip(*(one_round(scene) for _ in range(9)), strict=True))
    print(f"Lost precision opens in {1000 * view:.0f} ms of processor time:")
    print(f"{view / page:.2f} of the page's fit, and {view / estimator:.2f} of the estimator's.")


if __name__ == "__main__":
    main()
