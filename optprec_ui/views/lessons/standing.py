"""What is said in a step: the numbers of its run, and how its task stands."""

from contextlib import suppress
from html import escape
from typing import NamedTuple

from optprec_core.explain.quantities import GROUPS
from optprec_core.explain.run import Run
from optprec_ui.scene.model import Scene
from optprec_ui.session.contract import ChallengeState, TaskState
from optprec_ui.session.work import Progress, Work

from .answers import ticked
from .model import Step
from .numbers import is_right, place_of, stated, value_of

_VERDICTS = {True: "Right.", False: "Not right. Try again."}
_NO_RUN = "There is no finished run to check it against yet."


class Facts(NamedTuple):
    """The numbers in the prose, the ids to light up, and the number that is asked for."""

    numbers: list[str]
    lit: list[int]
    value: float | None = None


def facts_of(step: Step, scene: Scene, run: Run) -> Work[Facts]:
    yield Progress(0, "Working out the step's numbers")
    numbers, value, at = [], None, place_of(scene, run)
    for number in step.numbers:
        numbers.append("?")
        # The sample that is shown before a student gives a name may lack it.
        with suppress(ValueError):
            numbers[-1] = stated(number, scene, run)
    if step.task and step.task.kind == "number":
        with suppress(ValueError):
            value = value_of(step.task.quantity, scene, run)
    lit = [each for each in step.light if isinstance(each, int)]
    lit += [point for group in GROUPS if group in step.light for point in at.ids(group)]
    return Facts(numbers, lit, value)


def task_state(
    step: Step, given: str, challenge: ChallengeState | None, value: float | None
) -> TaskState | None:
    """How a step's task stands with the `given` answer. `value` is the number that it asks for."""
    if (task := step.task) is None:
        return None
    answer, solved, status, reply = given.strip(), False, "", ""
    hint, afterwards = step.hint, step.afterwards
    if challenge:
        solved, status = challenge["solved"], challenge["status"]
        hint = hint or escape(challenge["hint"])
        afterwards = afterwards or escape(challenge["lesson"])
    elif answer and task.kind == "text":
        solved, status = True, "Kept for your hand-in."
    elif answer and task.kind == "choice":
        solved = (chosen := ticked(answer)) == task.right
        status = _VERDICTS[solved]
        reply = "".join(why for i, (_, why) in enumerate(step.options) if i in chosen)
    elif answer:
        try:
            solved = value is not None and is_right(answer, task, value)
            status = _NO_RUN if value is None else _VERDICTS[solved]
        except ValueError as error:
            status = str(error)
    return {
        "question": challenge["task"] if challenge else "",
        "options": [option for option, _ in step.options],
        "several": len(task.right) > 1,
        "answer": given,
        "solved": solved,
        "status": status,
        "reply": reply + afterwards * solved,
        "hint": hint,
    }
