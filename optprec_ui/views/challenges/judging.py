"""How an attempt at a challenge stands. It is worked out afresh, and never stored."""

from optprec_core.explain.challenges import GOALS, Attempt, Outcome
from optprec_core.explain.quiz import STREAK
from optprec_core.explain.run import Run, fit_run
from optprec_ui.scene.model import Challenge, Scene
from optprec_ui.session.contract import ChallengeState
from optprec_ui.session.work import Job, Progress, Work, step_deadline

from .catalogue import after
from .goals import GOAL_TEXTS


def judge(challenge: Challenge, run: Run, guesses: tuple[int, ...]) -> Work[Outcome]:
    """Have the core hold a run against a goal."""
    yield Progress(0, "Checking the challenge")
    start = challenge.start
    attempt = Attempt(run, start.points.training, start.stage, guesses, step_deadline)
    return GOALS[challenge.goal].judge(attempt)


def state_of(scene: Scene, judging: Job[Outcome] | None) -> ChallengeState | None:
    """Describe a scene's challenge, if it has one. Without a run there is no `judging`."""
    if (challenge := scene.challenge) is None:
        return None
    text, outcome = GOAL_TEXTS[challenge.goal], judging.result if judging else None
    solved = bool(outcome and outcome.met and not scene.breach)
    five = challenge.goal == "predict_five"
    if scene.breach:
        status = f"This attempt breaks a rule. {scene.breach}"
    elif challenge.goal == "predict" and scene.guess is None:
        status = f"The question is about stage {challenge.start.stage}. No guess yet."
    elif challenge.goal == "predict" and outcome:
        status = f"Negative {scene.guess}, at stage {challenge.start.stage}. {text.status(outcome)}"
    elif five and outcome and scene.guess is None:
        status = f"{outcome.value} of {STREAK} right in a row."
    elif outcome:
        status = text.status(outcome)
    else:
        status = str((judging and judging.problem) or "There is no finished run to check yet.")
    guessing = not solved and (challenge.goal == "predict" or (five and scene.guess is None))
    onward = "Next challenge" if solved and after(challenge) else ""
    return {
        "title": challenge.title,
        "task": challenge.task,
        "hint": text.hint,
        "code": challenge.code,
        "status": status,
        "solved": solved,
        "lesson": text.lesson if solved else "",
        "click": "guess"
        if guessing
        else "force"
        if GOALS[challenge.goal].moves.removals
        else "nothing",
        "onward": "Next sample" if five and scene.guess and not solved else onward,
    }


def vet(challenge: Challenge) -> Work[Challenge]:
    """Return a teacher's challenge if it can be set, or raise a ValueError that says why not."""
    yield Progress(0, "Checking the challenge")
    start, goal = challenge.start, challenge.goal
    if start.points.lacking:
        raise ValueError("The scene needs positives and negatives: draw some in the explorer.")
    if GOAL_TEXTS[goal].tools and not start.points.planar:
        raise ValueError("This goal needs drawing, and so two features: choose another goal.")
    run = fit_run(start.points.data, start.points.held_out, start.settings)
    if goal == "predict" and (
        start.stage + 1 >= len(run.stages)
        or run.stages[start.stage].collapsed
        or not run.stages[start.stage].duals
    ):
        raise ValueError(
            "The stage on show removes no negative by its dual: step to another in the explorer."
        )
    ordering = GOALS[goal].moves.removals
    attempt = Attempt(run, start.points.training, start.stage, deadline=step_deadline)
    if GOALS["best_order" if ordering else goal].judge(attempt).met:
        raise ValueError(
            "The search finds no order that beats greedy here: try another sample."
            if ordering
            else "The scene meets that goal already: change it, or choose another goal."
        )
    return challenge
