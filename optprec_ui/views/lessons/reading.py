"""Reads a lesson's file, whose format docs/lessons.md describes. Nothing is fitted here."""

import re
from difflib import get_close_matches
from pathlib import PurePath

from markdown_it.tree import SyntaxTreeNode

from optprec_core.reading.decoding import decode
from optprec_ui.limits import (
    MAX_LESSON_BYTES,
    MAX_LESSON_CHARACTERS,
    MAX_LESSON_STEPS,
    MAX_STEP_TITLE_CHARACTERS,
)
from optprec_ui.scene.storage import to_json

from .block import FENCE, SOURCES, Block, MistakeError, parsed_block, scene_in
from .files import Files
from .model import Lesson, LessonError, Step
from .prose import Prose, blocks_of, line_of, lost_parts, plain_text
from .tasks import is_choice, task_in


def read_lesson(content: bytes, name: str, files: Files) -> Lesson:
    """Read the file called `name`, or raise a `LessonError` with every mistake that is found."""
    if len(content) > MAX_LESSON_BYTES:
        too_long = f"A lesson has at most {MAX_LESSON_BYTES // 1000} kB of text. Split it."
        raise LessonError(name, [(1, too_long)])
    try:
        text, _ = decode(content, None)
    except ValueError:
        raise LessonError(name, [(1, "This is not text. Save the lesson as Markdown.")]) from None
    title, nodes = PurePath(name).stem, blocks_of(text)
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
        if reader.is_block(node) or is_choice(node):
            reader.mistakes.append(
                (line_of(node), "This is in no step. Put a ## heading above it.")
            )
    paragraph = next((node for node in introduction if node.type == "paragraph"), None)
    # The list of lessons shows the first paragraph. The rest leads into the first step.
    lead = [node for node in introduction if node is not paragraph and not reader.mistakes]
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        reader.add(nodes[start], lead * (start == starts[0]) + nodes[start + 1 : end])
    if mistakes := [*reader.mistakes, *lost_parts(text)]:
        raise LessonError(name, mistakes)
    summary = plain_text(paragraph) if paragraph else ""
    return Lesson(title[:MAX_STEP_TITLE_CHARACTERS], summary, tuple(reader.steps))


def _is_heading(node: SyntaxTreeNode) -> bool:
    return node.type == "heading" and node.tag in ("h1", "h2")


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
        fences, choices = list(filter(self.is_block, nodes)), list(filter(is_choice, nodes))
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
            step = self._step(
                plain_text(heading), html, block, choices[0] if choices else None, prose
            )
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
        self, title: str, html: str, block: Block, choice: SyntaxTreeNode | None, prose: Prose
    ) -> Step:
        values, before = block.values, self.steps[-1] if self.steps else None
        scene = scene_in(block, before.scene if before else None, self._files)
        mode = values.get("mode", "why" * ("why" in scene.overlays))
        if before and not values and not before.scene.challenge:
            scene, mode = before.scene, before.mode
        scene, task, options = task_in(block, choice, scene, title, prose)
        hint, afterwards = (
            prose.render(blocks_of(values.get(key, "")), block.lines.get(key, 0))
            for key in ("hint", "afterwards")
        )
        return Step(
            title,
            html,
            to_json(scene).decode(),
            block.lines,
            tuple(prose.numbers),
            "" if scene.challenge else mode,
            block.light,
            task,
            options,
            hint,
            afterwards,
            values.get("by_hand", False),
            values.get("turn", 0),
        )
