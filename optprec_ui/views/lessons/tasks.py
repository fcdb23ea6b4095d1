"""Reads what a step asks: a goal, a choice, a number or a free answer."""

import re
from dataclasses import replace
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode
from msgspec import structs

from optprec_core.cascade.settings import CONSTRAINTS
from optprec_core.explain.quantities import WHOLE
from optprec_core.gallery import GALLERY
from optprec_ui.scene.model import Scene

from ..challenges.catalogue import challenge_of, opening_scene
from .block import Block, MistakeError
from .model import Task, start_of
from .numbers import parsed
from .prose import Prose, line_of, plain_text

_BOX = re.compile(r"\[([ xX])\]\s+")
_WITHIN = 0.01
_NOT_WITH_A_GOAL = ("ask", "mode", "side", "overlays", "remove")


class Asked(NamedTuple):
    """A step's scene, which a goal turns into a challenge, and its task and options."""

    scene: Scene
    task: Task | None
    options: tuple[tuple[str, str], ...]


def task_in(
    block: Block, choice: SyntaxTreeNode | None, scene: Scene, title: str, prose: Prose
) -> Asked:
    task, options = None, tuple[tuple[str, str], ...]()
    if "goal" in block.values or scene.challenge:
        if choice:
            raise MistakeError(
                line_of(choice), "This step has a goal. Give the choice a step of its own."
            )
        scene, task = _with_goal(scene, title, block), Task("goal")
    elif choice:
        block.refuse(["ask"], "cannot stand beside a choice. Give each a step of its own.")
        task, options = _choice(choice, prose)
    elif "ask" in block.values:
        task = _number_or_text(block)
    _check_task_keys(block, task, scene)
    if task and block.values.get("own_sample"):
        task = structs.replace(task, own=True)
    return Asked(scene, task, options)


def _box_of(item: SyntaxTreeNode) -> re.Match[str] | None:
    first = item.children[0] if item.children else None
    return _BOX.match(first.children[0].content) if first and first.type == "paragraph" else None


def is_choice(node: SyntaxTreeNode) -> bool:
    return node.type.endswith("_list") and any(map(_box_of, node.children))


def _with_goal(scene: Scene, title: str, block: Block) -> Scene:
    block.refuse(_NOT_WITH_A_GOAL, "cannot stand beside a goal, which starts plain. Remove it.")
    given = scene.challenge
    goal = block.values.get("goal") or (given.goal if given else "")
    if goal == "predict_five":
        block.refuse(["scene"], 'brings its own samples. Use goal = "predict" with own_sample.')
    if goal != "predict":
        block.refuse(["stage"], 'counts only for the goal "predict". Remove it.')
    if given:
        block.refuse(
            ["held_out", "stage", *CONSTRAINTS], "cannot change a saved challenge. Remove it."
        )
    words = given.task if given and given.goal == goal else ""
    challenge = challenge_of(start_of(scene), goal, title, words)
    needed = challenge.start.settings
    clashing = (k for k in CONSTRAINTS if getattr(needed, k) != getattr(scene.settings, k))
    block.refuse(clashing, "is set by this goal. Remove it.")
    # The step's title stands beside the plot, so the plot keeps that of its points.
    start = replace(challenge.start, title=scene.title, caption=_credit_of(scene))
    return opening_scene(replace(challenge, start=start))


def _credit_of(scene: Scene) -> str:
    return scene.recipe.source.credit if scene.recipe and scene.recipe.example in GALLERY else ""


def _choice(node: SyntaxTreeNode, prose: Prose) -> tuple[Task, tuple[tuple[str, str], ...]]:
    texts, right, options = [], [], []
    for position, item in enumerate(node.children):
        if (box := _box_of(item)) is None:
            raise MistakeError(
                line_of(item), "Begin each choice with [ ], and a right one with [x]."
            )
        first, *rest = item.children
        words = first.children[0].children[0].token
        assert words
        words.content = words.content[len(box[0]) :]
        right += [position] * (box[1] != " ")
        texts.append(plain_text(first))
        reply = [
            part
            for each in rest
            for part in (each.children if each.type == "blockquote" else [each])
        ]
        options.append((prose.render(first.children), prose.render(reply)))
    if not right or len(texts) < 2:
        raise MistakeError(
            line_of(node), "Give two choices or more, and mark a right one with [x]."
        )
    return Task("choice", options=tuple(texts), right=tuple(right)), tuple(options)


def _number_or_text(block: Block) -> Task:
    if (asked := block.values["ask"]) == "text":
        return Task("text")
    with block.blaming("ask"):
        within = 0.0 if parsed(asked).name in WHOLE else _WITHIN
    return Task("number", asked, block.values.get("within", within))


def _check_task_keys(block: Block, task: Task | None, scene: Scene) -> None:
    if task is None:
        block.refuse(["hint", "afterwards"], "belongs to a task. Add a goal, ask or choices.")
    if task is None or task.kind != "number":
        block.refuse(["within"], 'belongs to a number. Ask for one: ask = "mean_precision".')
    if task is None or task.kind not in ("number", "choice"):
        block.refuse(["by_hand"], "belongs to a number or a choice. Ask for one.")
    if not block.values.get("own_sample"):
        return
    if task is None or not task.needs_scene:
        block.refuse(["own_sample"], "belongs to a goal or a number. Ask for one.")
    if (
        not scene.recipe
        or scene.recipe.example not in GALLERY.keys() - {"six"}
        or "scene" in block.values
    ):
        block.refuse(["own_sample"], 'needs an example to draw from: example = "overlap".')
    if scene.forced or any(isinstance(each, int) for each in block.light):
        block.refuse(
            ["own_sample"], "gives each student other points. Remove the ids from this step."
        )
