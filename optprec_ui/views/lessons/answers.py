"""Whether an answer is right, and what the right one is. It is worked out afresh, never stored."""

import numpy as np

from optprec_core.explain.challenges import Position
from optprec_core.explain.quantities import WHOLE
from optprec_core.explain.solutions import Solution
from optprec_ui.notation import counted
from optprec_ui.scene.model import Scene
from optprec_ui.session.work import Progress, Work, finished

from ..challenges.judging import judge
from ..settings import in_words
from .model import Lesson, Step, Task
from .numbers import is_right, parsed, run_of, value_of
from .samples import Sample, own_sample, solution_of


def ticked(answer: str) -> tuple[int, ...]:
    """The positions of the options that an answer such as "0 2" names."""
    return tuple(
        sorted({int(part) for part in answer.split() if part.isdecimal() and len(part) < 9})
    )


def asked_value(task: Task, scene: Scene) -> float:
    return value_of(task.quantity, scene, run_of(scene))


def is_correct(task: Task, answer: str, scene: Scene | None) -> bool:
    """Judge a choice, or a number that is about this scene."""
    if scene is None or task.kind == "choice":
        return ticked(answer) == task.right
    value = asked_value(task, scene)
    try:
        return is_right(answer, task, value)
    except ValueError:
        return False


def verdicts(
    lesson: Lesson, student: str, answers: dict[str, str]
) -> Work[dict[str, tuple[str, bool]]]:
    """Judge some answers, which are by the code of their step."""
    judged: dict[str, tuple[str, bool]] = {}
    for step in lesson.tasks:
        if step.task and (answer := answers.get(step.code)):
            yield Progress(len(judged) / len(answers), "Checking your answers")
            scene = finished(own_sample(step, student)).scene if step.own else step.scene
            judged[step.code] = answer, is_correct(step.task, answer, scene)
    return judged


def meets_goal(attempt: Scene) -> bool:
    assert attempt.challenge
    if attempt.breach or attempt.points.lacking or attempt.stop_after:
        return False
    return finished(judge(attempt.challenge, run_of(attempt), attempt.guesses)).met


def right_answer(step: Step, student: str | None) -> str:
    """The answer to a step's task in words, for the teacher."""
    task = step.task
    assert task
    if task.kind == "text":
        return "Any text, for you to read."
    if task.kind == "choice":
        return "; ".join(task.options[position] for position in task.right)
    if task.own and student is None:
        return "Each student has their own. Give a name to see one."
    scene, solution = finished(own_sample(step, student or "")) if task.own else Sample(step.scene)
    if task.kind == "number":
        value = asked_value(task, scene)
        text = f"{value:.0f}" if parsed(task.quantity).name in WHOLE else f"{value:.3f}"
        return text + f", to within {task.within:g}" * bool(task.within)
    solution = solution or solution_of(scene)
    return _in_words(solution, scene) if solution else "We found no solution."


def _in_words(solution: Solution, start: Scene) -> str:
    now: Position = solution.position
    if solution.guess:
        return f"Negative {solution.guess}."
    if now.forced:
        return "Remove in this order: " + ", ".join(str(point) for _, point in now.forced) + "."
    if now.settings != start.settings:
        old = in_words(start.settings)
        changes = (f"{name} to {v}" for name, v in in_words(now.settings).items() if v != old[name])
        return f"For example, set {', '.join(changes)}."
    X, before = now.data.X, start.points.data.X
    if start.challenge and start.challenge.goal == "beat_lines":
        return "For example, erase all points, and draw positives on two sides of the negatives."
    row = len(before) if len(X) > len(before) else np.flatnonzero((before != X).any(axis=1))[0]
    spot = "({:g}, {:g})".format(*X[row])
    if len(X) > len(before):
        return f"For example, add {counted(len(X) - len(before), 'negative')} at {spot}."
    return f"For example, move point {now.data.row_ids[row]} to {spot}."
