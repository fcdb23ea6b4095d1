"""The block that sets what a step shows and asks: its keys, and the scene that they describe."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta

from optprec_core.cascade.settings import CONSTRAINTS, Settings
from optprec_core.explain.quantities import GROUPS
from optprec_core.explain.reasons import WIDEST_TURN
from optprec_core.explain.solutions import SOLVABLE
from optprec_core.gallery import GALLERY, DigitsExample
from optprec_core.solver.highs import SolverError
from optprec_ui.limits import MAX_LESSON_CELLS, MAX_STAGES
from optprec_ui.scene import edits
from optprec_ui.scene.model import Scene, default_recipe, gallery_scene, scene_of
from optprec_ui.scene.storage import OVERLAY_VERSIONS, from_json
from optprec_ui.scene.stored_points import Id
from optprec_ui.session.contract import WhyTab

from ..explorer.inspector.state import TABS
from .files import Files
from .model import LAST, start_of
from .numbers import SIDES

FENCE = "optprec"
WHY_MODES: dict[str, WhyTab] = {"why": "line", "why_program": "program", "why_ranking": "ranking"}
TAB_MODES = {tab.lower().replace(" ", "_"): tab for tab in TABS}
PARTS = ("scatter", "ranking", "headline", "transport", "curve", "progress", "sizes", "why")
SOURCES = ("example", "scene", "data")
RECIPE = ("size", "positive_share", "noise", "digit", "pixels")
_READING = (
    *("label", "positive", "features", "id", "split", "scores", "text", "code_text", "fill_gaps"),
    *("sheet", "delimiter", "decimal", "header", "encoding"),
)
_Stage = Annotated[int, Meta(ge=0, lt=MAX_STAGES)]


class Key(NamedTuple):
    """A key's type, what to write for it, and the names that it may hold, if it holds names."""

    kind: Any
    wanted: str
    names: Iterable[str] = ()


_FILE, _TEXT = Key(str, "a file's name in quotes"), Key(str, "a text in quotes")
_SWITCH = Key(bool, "true or false")
KEYS = {
    "example": Key(str, "a name in quotes", GALLERY),
    "scene": _FILE,
    "data": _FILE,
    "size": Key(Annotated[int, Meta(ge=4, le=20_000)], "a whole number from 4 to 20000"),
    "positive_share": Key(Annotated[float, Meta(gt=0, lt=1)], "a number between 0 and 1"),
    "noise": Key(Annotated[float, Meta(gt=0, le=100)], "a number above 0, and at most 100"),
    "digit": Key(Annotated[int, Meta(ge=0, le=9)], "a digit from 0 to 9"),
    "pixels": _SWITCH,
    "sample": Key(Annotated[int, Meta(ge=0)], "a whole number from 0"),
    **dict.fromkeys(_READING, Key(str | int, "a text in quotes, or a whole number")),
    **dict.fromkeys(("delimiter", "decimal", "encoding"), _TEXT),
    **dict.fromkeys(("code_text", "fill_gaps", "header"), _SWITCH),
    "positive": Key(Any, ""),
    "features": Key(list[str | int], 'a list of columns, such as ["age", "height"]'),
    "held_out": Key(Annotated[float, Meta(ge=0, le=0.5)], "a share from 0 to 0.5"),
    **dict.fromkeys(CONSTRAINTS, Key(Any, "")),
    "remove": Key(list[tuple[_Stage, Id]], "pairs of a stage and an id, such as [[0, 42]]"),
    "overlays": Key(list[str], 'a list, such as ["logistic"]', OVERLAY_VERSIONS.keys() - {"why"}),
    "stage": Key(_Stage | Literal["last"], 'a whole number from 0, or "last"'),
    "side": Key(str, "a name in quotes", SIDES),
    "mode": Key(str, "a name in quotes", (*WHY_MODES, "choices", *TAB_MODES)),
    "turn": Key(Annotated[int, Meta(ge=-WIDEST_TURN, le=WIDEST_TURN)], "degrees from -100 to 100"),
    "light": Key(str | int | list[str | int], "a name, an id or a list of them", (*PARTS, *GROUPS)),
    "goal": Key(str, "a name in quotes", SOLVABLE),
    "ask": Key(str, 'a number\'s name in quotes, or "text"'),
    "within": Key(Annotated[float, Meta(ge=0, le=1e9)], "a number from 0"),
    "own_sample": _SWITCH,
    "by_hand": _SWITCH,
    "hint": _TEXT,
    "afterwards": _TEXT,
}


class MistakeError(ValueError):
    """A mistake at a line of the lesson."""

    def __init__(self, line: int, text: str) -> None:
        super().__init__(text)
        self.line = line


class Block(NamedTuple):
    """The values by key, and the line of each. Under "" is a line for what has none."""

    values: dict[str, Any]
    lines: dict[str, int]

    @property
    def light(self) -> tuple[str | int, ...]:
        light = self.values.get("light", [])
        return tuple(light) if isinstance(light, list) else (light,)

    def refuse(self, keys: Iterable[str], reason: str) -> None:
        """Raise a mistake if the block has one of these keys."""
        for key in keys:
            if key in self.values:
                raise MistakeError(self.lines[key], f"“{key}” {reason}")

    @contextmanager
    def blaming(self, key: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, OSError, SolverError) as error:
            raise MistakeError(self.lines.get(key, self.lines[""]), str(error)) from error


def parsed_block(text: str, fence: int, mistakes: list[tuple[int, str]]) -> Block | None:
    """Read the text of a block that opens at the line `fence`, or add to `mistakes`."""
    if re.search("^(```|~~~|## )", text, re.MULTILINE):
        mistakes.append((fence, "This block is not closed. End it with a line of ```."))
        return None
    try:
        values = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        at = re.search(r"at line (\d+)", str(error))
        cure = (
            "A key stands twice in this block. Remove one."
            if "overwrite" in str(error)
            else "This line cannot be read. Write key = value, with a text in straight quotes and "
            'a number with a point: example = "ring", or C = 0.1.'
        )
        mistakes.append((fence + (int(at[1]) if at else text.count("\n")), cure))
        return None
    block, n_before = Block({}, {}), len(mistakes)
    for key, value in values.items():
        place = re.search(rf"^[ \t\"'\[]*{re.escape(key)}\b", text, re.MULTILINE)
        block.lines[key] = line = fence + 1 + (text.count("\n", 0, place.start()) if place else 0)
        try:
            block.values[key] = _checked(key, value)
        except ValueError as error:
            mistakes.append((line, str(error)))
    return block if len(mistakes) == n_before else None


def _checked(key: str, value: Any) -> Any:
    if key not in KEYS:
        raise ValueError(f"There is no key “{key}”. {_nearest(key, KEYS)}")
    kind, wanted, names = KEYS[key]
    try:
        value = msgspec.convert(value, kind)
    except msgspec.ValidationError:
        raise ValueError(f"“{key}” cannot be {value!r:.40}. Write {wanted}.") from None
    for each in (value if isinstance(value, list) else [value]) if names else ():
        if isinstance(each, str) and each not in names:
            raise ValueError(f"“{key}” cannot be “{each}”. {_nearest(each, names)}")
    if key in CONSTRAINTS:
        Settings.among({key: value})
        if isinstance(value, bool) != (key == "anchor"):
            raise ValueError(f"“{key}” cannot be true or false. Write a number.")
    if key == "max_stages" and value > MAX_STAGES:
        raise ValueError(f"“max_stages” is at most {MAX_STAGES}. Lower it.")
    return value


def _nearest(name: str, names: Iterable[str]) -> str:
    known = {each.lower(): each for each in names}
    if close := get_close_matches(name.lower(), known, 1, 0.7):
        return f"Did you mean “{known[close[0]]}”?"
    return f"Use one of {', '.join(sorted(known.values()))}."


def scene_in(block: Block, before: Scene | None, files: Files) -> Scene:
    """What a block shows. Without a source it has the points and the settings of `before`."""
    values = block.values
    scene = _source(block, before, files)
    if "held_out" in values:
        scene = edits.resplit(scene, values["held_out"])
    settings = replace(scene.settings, **{key: values[key] for key in CONSTRAINTS if key in values})
    if len(dict(forced := values.get("remove", scene.forced))) < len(forced):
        block.refuse(["remove"], "names one stage twice. Each stage removes one negative.")
    overlays = frozenset(values.get("overlays", scene.overlays))
    if "mode" in values:
        overlays = overlays | {"why"} if values["mode"] in WHY_MODES else overlays - {"why"}
    if values.get("mode") != "why" or not scene.points.planar or settings.kernel != "linear":
        block.refuse(["turn"], 'needs mode = "why", two features and the linear kernel.')
    stage = values.get("stage", scene.stage)
    held_out = values["side"] == SIDES[1] if "side" in values else scene.judge_held_out
    if held_out and values.get("mode") in WHY_MODES:
        block.refuse(["side"], "must be training here, since Why? shows the training points.")
        held_out = False
    return replace(
        scene,
        settings=settings,
        forced=tuple(sorted(forced)),
        overlays=overlays,
        stage=LAST if stage == "last" else stage,
        judge_held_out=held_out,
        presentation=False,
    )


def _source(block: Block, before: Scene | None, files: Files) -> Scene:
    values = block.values
    source, *others = [key for key in SOURCES if key in values] or [""]
    block.refuse(others, f"cannot stand beside “{source}”. Keep one of the two.")
    if source != "example":
        block.refuse([*RECIPE, "sample"], 'belongs to an example. Add one: example = "overlap".')
    if source != "data":
        block.refuse(_READING, 'says how to read a file. Name the file: data = "table.csv".')
    if not source:
        start = start_of(before) if before else gallery_scene()
        return replace(start, stage=0, judge_held_out=False, overlays=start.overlays - {"why"})
    if source == "example":
        example = GALLERY[values["example"]]
        if not isinstance(example, DigitsExample):
            block.refuse(["digit", "pixels"], 'belongs to the example "eights". Remove it.')
        if values.get("size", 0) > example.max_size:
            block.refuse(["size"], f"is at most {example.max_size} for this example. Lower it.")
        changes = {key: values[key] for key in RECIPE if key in values}
        recipe = replace(default_recipe(values["example"]), **changes)
        return gallery_scene(recipe, values.get("sample", 0))
    with block.blaming(source):
        content = files(values[source])
        scene = from_json(content) if source == "scene" else _read(content, values)
        if scene.cells > MAX_LESSON_CELLS:
            raise ValueError(
                f"A step holds at most {MAX_LESSON_CELLS:,} numbers. Take a sample of the rows."
            )
    return scene


def _read(content: bytes, values: dict[str, Any]) -> Scene:
    from optprec_core.reading import AmbiguousFileError, read_dataset

    try:
        data = read_dataset(content, **{key: values[key] for key in _READING if key in values})
    except AmbiguousFileError as error:
        cures = (
            f"{error.argument} = {in_toml(value)} ({words})"
            for words, value in error.choices.items()
        )
        raise ValueError(f"{error.question} Add {' or '.join(cures)}.") from error
    return scene_of(data, values["data"].rpartition("/")[2].rpartition(".")[0], "")


def in_toml(value: Any) -> str:
    """Texts, numbers, switches and lists of them are written as in JSON."""
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
