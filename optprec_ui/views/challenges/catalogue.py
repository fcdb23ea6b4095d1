"""Turning a scene into a challenge, and our own."""

from dataclasses import replace
from functools import cache

from optprec_core.explain.quiz import question
from optprec_ui.scene import edits
from optprec_ui.scene.model import Challenge, Recipe, Scene, default_recipe, gallery_scene, scene_of

from .goals import GOAL_TEXTS

INTRODUCTION = (
    "Each one is checked as you work, and allows only the moves that it is about. Your progress "
    "stays in this browser. New to all this? Take the tour first, under Lessons."
)
# A tick that was earned at the challenge of one guess stands for the one that took its place.
_FORMER_CODES = {"predict_five": "F4219F"}


def challenge_of(scene: Scene, goal: str, title: str = "", task: str = "") -> Challenge:
    """Start from a scene's points and settings, without all that would give an answer away."""
    text = GOAL_TEXTS[goal]
    start = Scene(
        scene.points,
        title.strip() or text.name,
        "",
        scene.frame,
        scene.recipe,
        scene.held_out_share,
        replace(scene.settings, **text.settings),
        stage=scene.stage if goal == "predict" else 0,
        last_given_id=int(scene.points.data.row_ids.max(initial=scene.last_given_id)),
    )
    return Challenge(goal, start.title, task.strip() or text.task, start)


def opening_scene(challenge: Challenge) -> Scene:
    """The scene on which a student begins."""
    return replace(challenge.start, challenge=challenge)


def with_next_sample(scene: Scene) -> Scene:
    """Go on to the next sample of five in a row. One that has no guess counts as wrong."""
    guesses = scene.guesses
    sample = _question_scene(len(guesses))
    scene = replace(scene, points=sample.points, frame=sample.frame, stage=0)
    return replace(scene, guess=None, earlier_guesses=guesses)


def _question_scene(number: int) -> Scene:
    return edits.resplit(scene_of(question(number)[0], "", ""), 0.0)


@cache
def catalogue() -> tuple[Challenge, ...]:
    """Our own challenges."""

    def example(name: str) -> Scene:
        return gallery_scene(default_recipe(name))

    def all_training(recipe: Recipe, max_stages: int = 25) -> Scene:
        scene = edits.resplit(gallery_scene(recipe), 0.0)
        return replace(scene, settings=replace(scene.settings, max_stages=max_stages))

    separable = all_training(Recipe("separable", 80, 0.3))
    scenes = {
        "predict_five": _question_scene(0),
        "ruin": separable,
        "one_stage": example("ring"),
        "collapse": separable,
        "beat_greedy": example("detour"),
        "fool_auc": all_training(Recipe("separable", 300, 0.02), max_stages=1),
        "beat_lines": all_training(Recipe("separable", 40, 0.25)),
        "best_order": gallery_scene(Recipe("clusters", 80, 0.3), draw=22),
        # A site's addresses number them, so a new one comes last.
        "shift_load": edits.resplit(gallery_scene(Recipe("overlap", 30, 0.25), draw=721), 0.0),
    }
    return tuple(challenge_of(scene, goal) for goal, scene in scenes.items())


def after(challenge: Challenge) -> Challenge | None:
    """The next of our own, if this is one of them and not the last."""
    codes = [each.code for each in catalogue()[:-1]]
    return catalogue()[codes.index(challenge.code) + 1] if challenge.code in codes else None


def listed() -> list[dict[str, str]]:
    """What static/views/challenges/list.js shows."""
    return [
        {"title": own.title, "task": own.task, "code": own.code}
        | {"former": _FORMER_CODES.get(own.goal, own.code)}
        for own in catalogue()
    ]
