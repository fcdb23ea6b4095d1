"""Reads a lesson's file, whose format docs/teaching.md describes. Nothing is fitted here."""

import re
from dataclasses import replace
from difflib import get_close_matches
from pathlib import PurePath

from markdown_it.tree import SyntaxTreeNode
from msgspec import structs

from optprec_core.cascade.settings import CONSTRAINTS
from optprec_core.explain.quantities import WHOLE
from optprec_core.gallery import GALLERY
from optprec_core.reading.decoding import decode
from optprec_ui.limits import (
    MAX_LESSON_BYTES,
    MAX_LESSON_CHARACTERS,
    MAX_LESSON_STEPS,
    MAX_STEP_TITLE_CHARACTERS,
)
from optprec_ui.scene.model import Scene
from optprec_ui.scene.storage import to_json

from ..challenges.catalogue import challenge_of, opening_scene
from .block import FENCE, SOURCES, Block, MistakeError, parsed_block, scene_in
from .files import Files
from .model import Lesson, LessonError, Step, Task, start_of
from .numbers import parsed
from .prose import Prose, blocks_of, line_of, plain_text

_BOX = re.compile(r"\[([ xX])\]\s+")
_WITHIN = 0.01
_NOT_WITH_A_GOAL = ("ask", "mode", "side", "overlays", "remove")


def read_lesson(content: bytes, name: str, files: Files) -> Lesson:
    """Read the file called `name`, or raise a `LessonError` with every mistake that is found."""
    if len(content) > MAX_LESSON_BYTES:
        too_long = f"A lesson has at most {MAX_LESSON_BYTES // 1000} kB of text. Split it."
        raise LessonError(name, [(1, too_long)])
    try:
        nodes = blocks_of(decode(content, None)[0])
    except ValueError:
        raise LessonError(name, [(1, "This is not text. Save the lesson as Markdown.")]) from None
    title = PurePath(name).stem
    if nodes and _is_heading(nodes[0]) and nodes[0].tag == "h1":
        title = plain_text(nodes.pop(0)) or title
    starts = [i for i, node in enumerate(nodes) if _is_heading(node)]
    if not starts:
        raise LessonError(name, [(1, "There is no step. Begin each with a heading: ## Its title")])
    if len(starts) > MAX_LESSON_STEPS:
        line = line_of(nodes[starts[MAX_LESSON_STEPS]])
        raise LessonError(
            name, [(line, f"A lesson has at most {MAX_LESSON_STEPS} steps. Split it.")]
        )

    reader, introduction = _Reader(files), nodes[: starts[0]]
    for node in introduction:
        if reader.is_block(node) or _is_choice(node):
            reader.mistakes.append(
                (line_of(node), "This is in no step. Put a ## heading above it.")
            )
    paragraph = next((node for node in introduction if node.type == "paragraph"), None)
    # The list of lessons shows the first paragraph. The rest leads into the first step.
    lead = [node for node in introduction if node is not paragraph and not reader.mistakes]
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        reader.add(nodes[start], lead * (start == starts[0]) + nodes[start + 1 : end])
    if reader.mistakes:
        raise LessonError(name, reader.mistakes)
    summary = plain_text(paragraph) if paragraph else ""
    return Lesson(title[:MAX_STEP_TITLE_CHARACTERS], summary, tuple(reader.steps))


def _is_heading(node: SyntaxTreeNode) -> bool:
    return node.type == "heading" and node.tag in ("h1", "h2")


def _box_of(item: SyntaxTreeNode) -> re.Match[str] | None:
    first = item.children[0] if item.children else None
    return _BOX.match(first.children[0].content) if first and first.type == "paragraph" else None


def _is_choice(node: SyntaxTreeNode) -> bool:
    return node.type.endswith("_list") and any(map(_box_of, node.children))


class _Reader:
    def __init__(self, files: Files) -> None:
        self._files = files
        self.steps: list[Step] = []
        self.mistakes: list[tuple[int, str]] = []
        self._characters = 0
        # A step that goes on from one with a mistake would only repeat that.
        self._lost = False

    def is_block(self, node: SyntaxTreeNode) -> bool:
        for each in node.walk():
            words = each.info.lower().split() if each.type == "fence" else None
            if words and FENCE in words and each is node:
                return True
            if words and FENCE in words:
                self.mistakes.append(
                    (line_of(each), "This block is in a list or a quote. Unindent it.")
                )
            elif words is not None and (
                get_close_matches(FENCE, words, 1, 0.8)
                or (words in ([], ["toml"]) and re.match(r'(example|scene) = "', each.content))
            ):
                self.mistakes.append((line_of(each), f"Begin a step's block with ```{FENCE}."))
        return False

    def add(self, heading: SyntaxTreeNode, nodes: list[SyntaxTreeNode]) -> None:
        fences, choices = list(filter(self.is_block, nodes)), list(filter(_is_choice, nodes))
        for extra in (*fences[1:], *choices[1:]):
            cure = "A step has one block and one list of choices. Begin another with a ## heading."
            self.mistakes.append((line_of(extra), cure))
        prose = Prose(self._files, self.mistakes)
        html = prose.render(node for node in nodes if node not in (*fences, *choices))
        block: Block | None = Block({}, {})
        if fences:
            block = parsed_block(fences[0].content, line_of(fences[0]), self.mistakes)
        self._lost = block is None or (self._lost and not block.values.keys() & {*SOURCES})
        if block is None or self._lost:
            return
        block.lines[""] = line_of(heading)
        try:
            step = self._step(plain_text(heading), html, block, choices[:1], prose)
            self._admit(step)
        except MistakeError as mistake:
            self._lost = True
            self.mistakes.append((mistake.line, str(mistake)))

    def _admit(self, step: Step) -> None:
        line = step.line_of()
        if not 0 < len(step.title) <= MAX_STEP_TITLE_CHARACTERS:
            raise MistakeError(
                line, f"Give a title of 1 to {MAX_STEP_TITLE_CHARACTERS} characters."
            )
        if step.task and any(each.title == step.title for each in self.steps if each.task):
            raise MistakeError(line, "An earlier task has this title. Give each task its own.")
        self._characters += len(step.scene_file) + len(step.html)
        if self._characters > MAX_LESSON_CHARACTERS:
            raise MistakeError(
                line,
                f"The points and pictures of all steps take over {MAX_LESSON_CHARACTERS // 10**6} "
                "MB by here. Use smaller files, or split the lesson.",
            )
        self.steps.append(step)

    def _step(
        self, title: str, html: str, block: Block, choices: list[SyntaxTreeNode], prose: Prose
    ) -> Step:
        values, before = block.values, self.steps[-1] if self.steps else None
        scene = scene_in(block, before.scene if before else None, self._files)
        mode = values.get("mode", "why" * ("why" in scene.overlays))
        if before and not values and not before.scene.challenge:
            scene, mode = before.scene, before.mode
        task, options = None, tuple[tuple[str, str], ...]()
        if "goal" in values or scene.challenge:
            scene, task, mode = _with_goal(scene, title, block), Task("goal"), ""
            if choices:
                raise MistakeError(
                    line_of(choices[0]), "This step has a goal. Give the choice a step of its own."
                )
        elif choices:
            block.refuse(["ask"], "cannot stand beside a choice. Give each a step of its own.")
            task, options = _choice(choices[0], prose)
        elif "ask" in values:
            task = _asked(block)
        _check_task_keys(block, task, scene)
        if task and values.get("own_sample"):
            task = structs.replace(task, own=True)
        hint, afterwards = (
            prose.render(blocks_of(values.get(key, "")), block.lines.get(key, 0))
            for key in ("hint", "afterwards")
        )
        light = values.get("light", [])
        return Step(
            title,
            html,
            to_json(scene).decode(),
            block.lines,
            tuple(prose.numbers),
            mode,
            tuple(light) if isinstance(light, list) else (light,),
            task,
            options,
            hint,
            afterwards,
            values.get("by_hand", False),
        )


def _with_goal(scene: Scene, title: str, block: Block) -> Scene:
    block.refuse(_NOT_WITH_A_GOAL, "cannot stand beside a goal, which starts plain. Remove it.")
    given = scene.challenge
    goal = block.values.get("goal") or (given.goal if given else "")
    if goal == "predict_five":
        block.refuse(["scene"], 'brings its own samples. Use goal = "predict" with own_sample.')
    if goal != "predict":
        block.refuse(["stage"], 'counts only for the goal "predict". Remove it.')
    if given:
        block.refuse(block.values.keys() & {"held_out", "stage", *CONSTRAINTS}, _IS_SET)
    words = given.task if given and given.goal == goal else ""
    challenge = challenge_of(start_of(scene), goal, title, words)
    needed = challenge.start.settings
    clashing = (k for k in CONSTRAINTS if getattr(needed, k) != getattr(scene.settings, k))
    block.refuse(clashing, "is set by this goal. Remove it.")
    # The step's title stands beside the plot, so the plot keeps that of its points.
    start = replace(challenge.start, title=scene.title, caption=_credit_of(scene))
    return opening_scene(replace(challenge, start=start))


_IS_SET = "cannot change a saved challenge. Remove it, or save the challenge again."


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


def _asked(block: Block) -> Task:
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
    light = block.values.get("light", [])
    if scene.forced or any(
        isinstance(each, int) for each in (light if isinstance(light, list) else [light])
    ):
        block.refuse(
            ["own_sample"], "gives each student other points. Remove the ids from this step."
        )
