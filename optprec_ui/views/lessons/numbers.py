"""The numbers that a lesson states or asks for. A reference is such as "recall/held_out/last"."""

import math
import re
from difflib import get_close_matches
from typing import NamedTuple

from optprec_core.explain.quantities import GROUPS, QUANTITIES, SIDED_GROUPS, WHOLE, Place, quantity
from optprec_core.explain.run import Run
from optprec_ui.limits import MAX_WORK_SECONDS
from optprec_ui.notation import as_precision, linked, typed_number
from optprec_ui.scene.model import Scene
from optprec_ui.scene.runs import fit_work
from optprec_ui.session.work import Job, step_deadline

from .model import LAST, Number, Task

WRITTEN = re.compile(r"\d[\d,]*(?:\.(\d{1,9}))?( ?%)?")
SIDES = ("training", "held_out")


class Reference(NamedTuple):
    """A quantity's name. Without a stage or a side it is about those of the step."""

    name: str
    stage: int | None = None
    side: int | None = None


def parsed(reference: str) -> Reference:
    name, *parts = reference.split("/")
    if name not in QUANTITIES:
        close = get_close_matches(name, QUANTITIES, 1)
        cure = f"Did you mean “{close[0]}”?" if close else f"Use one of {', '.join(QUANTITIES)}."
        raise ValueError(f"There is no number called “{name}”. {cure}")
    found = Reference(name)
    for part in parts:
        if part in SIDES:
            found = found._replace(side=SIDES.index(part))
        elif part == "last" or re.fullmatch("[0-9]{1,3}", part):
            found = found._replace(stage=LAST if part == "last" else int(part))
        else:
            raise ValueError(
                f"“{part}” is no stage and no side. After the / write a stage's number, last, "
                "training or held_out."
            )
    return found


def run_of(scene: Scene) -> Run:
    """Fit a scene here and now, or raise a ValueError."""
    if scene.points.lacking:
        raise ValueError("The scene needs positives and negatives to train on. Draw some.")
    job = Job(fit_work(scene))
    job.work_for(math.inf)
    if job.state != "finished" or job.result is None or job.result.timed_out:
        slow = f"The fit takes over {MAX_WORK_SECONDS} s. Use fewer points or stages."
        raise ValueError(str(job.problem or slow))
    return job.result


def place_of(scene: Scene, run: Run, stage: int | None = None, side: int | None = None) -> Place:
    """By default the stage and the side that the scene shows."""
    last = len(run.stages) - 1
    if stage is not None and last < stage != LAST:
        raise ValueError(f"The run ends at stage {last}. Choose a stage from 0 to {last}, or last.")
    k = min(scene.stage if stage is None else stage, last)
    return Place(
        run, k, int(scene.judge_held_out if side is None else side), scene.cut, step_deadline
    )


def value_of(reference: str, scene: Scene, run: Run) -> float:
    name, stage, side = parsed(reference)
    return quantity(name, place_of(scene, run, stage, side))


def stated(number: Number, scene: Scene, run: Run) -> str:
    """The core's value in its author's style. A click on a count lights up its points."""
    name, stage, side = parsed(number.reference)
    value = quantity(name, at := place_of(scene, run, stage, side))
    style = WRITTEN.fullmatch(number.written)
    assert style
    if name in WHOLE:
        text = f"{value:{',' * (name != 'goes')}.0f}"
        by_dual = run.settings.removal == "dual" and not run.stages[at.k].forced
        group = "strongest" if name == "goes" and by_dual else name
        on_side = at.side * (group in SIDED_GROUPS)
        return linked(text, f"{group} {at.k} {on_side} 1") if value and group in GROUPS else text
    decimals = len(style[1] or "")
    if style[2]:
        return f"{100 * value:.{decimals}f}{style[2]}"
    if decimals == 2:
        return as_precision(value)
    return f"{value:.{decimals or 2 * (value not in (0, 1))}f}"


def typed(answer: str, task: Task) -> float:
    """Read a student's number, which may be a fraction or a percentage."""
    text = answer.strip().removeprefix("#")
    try:
        above, slash, below = text.removesuffix("%").partition("/")
        value = typed_number(above) / (typed_number(below) if slash else 1)
    except (ZeroDivisionError, ValueError) as error:
        if "two numbers" in str(error):
            raise
        value = math.nan
    if not math.isfinite(value := value / (100 if text.endswith("%") else 1)):
        raise ValueError("That is not a number. Work it out, and write it like 12, 0.75 or 3/4.")
    if parsed(task.quantity).name not in WHOLE and not 0 <= value <= 1:
        raise ValueError("The answer lies between 0 and 1. Write it like 0.75, 3/4 or 75%.")
    return value


def is_right(answer: str, task: Task, value: float) -> bool:
    return abs(typed(answer, task) - value) <= task.within + 1e-9
