"""Fits each step of a lesson, to find the mistakes that reading it cannot show."""

from collections.abc import Iterator
from pathlib import Path

from optprec_ui.limits import MAX_LESSON_BYTES
from optprec_ui.notation import unlinked
from optprec_ui.session.work import Progress, Work, finished

from ..explorer.overlays import OVERLAYS
from .block import SOURCES, Block, MistakeError
from .files import in_folder
from .model import LAST, Lesson, LessonError, Step
from .numbers import place_of, run_of, stated, value_of
from .reading import read_lesson
from .samples import MOST_DRAWS, own_sample, solution_of

# If these find a sample within an eighth of the draws, no student is likely to run out.
_TRIAL_STUDENTS, _TRIAL_DRAWS = ("1", "2", "3"), MOST_DRAWS // 8


def lesson_at(path: Path) -> tuple[Lesson, list[str]]:
    """Read and check a lesson's file. The remarks are about what works, but may not be meant."""
    if not path.is_file():
        raise ValueError(f"There is no file {path}. Check its name.")
    with path.open("rb") as file:
        lesson = read_lesson(file.read(MAX_LESSON_BYTES + 1), str(path), in_folder(path.parent))
    return lesson, finished(check_lesson(lesson, str(path)))


def check_lesson(lesson: Lesson, name: str) -> Work[list[str]]:
    """Return remarks, or raise a `LessonError`."""
    remarks, mistakes = list[tuple[int, str]](), []
    for n, step in enumerate(lesson.steps):
        yield Progress(n / len(lesson.steps), f"Checking step {n + 1}")
        try:
            remarks += _remarks(step)
        except MistakeError as mistake:
            mistakes.append((mistake.line, str(mistake)))
    if mistakes:
        raise LessonError(name, mistakes)
    return LessonError(name, remarks).lines


def _remarks(step: Step) -> Iterator[tuple[int, str]]:
    scene, at = step.scene, Block({}, step.lines).blaming
    with at(next((key for key in SOURCES if key in step.lines), "")):
        run = run_of(scene)
    if "data" in step.lines:
        yield from ((step.lines["data"], note) for note in scene.points.data.notes)
    with at("side"):
        if scene.judge_held_out and not run.standings(1):
            raise ValueError(
                "No positive is held out here. Add held_out = 0.25, or remove the side."
            )
    with at("remove"):
        for k, point in sorted(set(scene.forced) - set(run.forced.items())):
            raise ValueError(
                f"Stage {k} cannot remove point {point}. Name a training negative that is still "
                "there, at a stage before the last."
            )
    with at("overlays"):
        for name in sorted(scene.overlays & OVERLAYS.keys()) if "overlays" in step.lines else ():
            if not OVERLAYS[name].suits(scene):
                raise ValueError(f"These points have no overlay “{name}”. Remove it.")
    with at("light"):
        for lit in step.light:
            if isinstance(lit, int) and lit not in scene.points.data.row_ids.tolist():
                raise ValueError(f"There is no point {lit}. Point at one to see its id.")
    if step.own:
        with at("own_sample"):
            _try_samples(step)
        return
    with at("stage"):
        if "stage" in step.lines and scene.stage != LAST:
            place_of(scene, run, scene.stage)
    for number in step.numbers:
        with Block({}, {"": number.line}).blaming(""):
            value = unlinked(stated(number, scene, run))
        if value.replace(",", "") != number.written.replace(",", ""):
            yield (
                number.line,
                f"You wrote {number.written}, but the run has {value} here. Students see {value}.",
            )
    if step.task and step.task.kind == "number":
        with at("ask"):
            value_of(step.task.quantity, scene, run)
    if scene.challenge:
        with at("goal"):
            solution = solution_of(scene)
        if solution is None:
            yield step.line_of("goal"), "We found no solution of this goal. Try it yourself first."


def _try_samples(step: Step) -> None:
    try:
        for student in _TRIAL_STUDENTS:
            finished(own_sample(step, student, _TRIAL_DRAWS))
    except ValueError:
        raise ValueError(
            "Too few samples of this example suit the task: they have no solution, an answer of 0 "
            "or 1, or no such stage. Choose another example, size or noise."
        ) from None
