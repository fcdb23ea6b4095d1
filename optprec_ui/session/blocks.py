"""The parts that a panel is made of. Their texts are never markup.

A block that the user can work has a `key`, under which its `Panel` holds the action.
"""

from typing import Any, Literal, TypedDict

from .contract import Control, Figure, PlotContent

Tone = Literal["plain", "note", "problem", "heading"]


class TextBlock(TypedDict):
    kind: Literal["text"]
    text: str
    tone: Tone


class RemarksBlock(TypedDict):
    """A list of sentences in small print."""

    kind: Literal["remarks"]
    sentences: list[str]


class TableColumn(TypedDict):
    """`format` is one such as "%.3f", or "point" for ids, or empty to show values as they are."""

    name: str
    help: str
    format: str
    values: list[Any]


class TableBlock(TypedDict):
    kind: Literal["table"]
    name: str
    columns: list[TableColumn]


class FiguresBlock(TypedDict):
    kind: Literal["figures"]
    figures: list[Figure]


class ProgramBlock(TypedDict):
    """Lines of a lead, a formula and a remark."""

    kind: Literal["program"]
    lines: list[tuple[str, str, str]]


class ButtonBlock(TypedDict):
    """`remark` stands beside it. With a `file` name, its action returns that file's content."""

    kind: Literal["button"]
    key: str
    label: str
    help: str
    remark: str
    primary: bool
    file: str


class FormBlock(TypedDict):
    """Labelled fields with their first texts. The action takes the texts as they were sent."""

    kind: Literal["form"]
    key: str
    label: str
    help: str
    fields: list[tuple[str, str]]


class CodeBlock(TypedDict):
    """A text to copy. `qr` is a picture of it as a data: address, or empty."""

    kind: Literal["code"]
    name: str
    text: str
    qr: str


class CopyBlock(TypedDict):
    """A button that copies a text, and then shows it."""

    kind: Literal["copy"]
    label: str
    text: str
    remark: str


class PlotBlock(TypedDict):
    """A click on a point of its trace of `$choices` hands that point's place to the action."""

    kind: Literal["plot"]
    key: str
    content: PlotContent


class Spread(TypedDict):
    """One feature of a point. `spreads` has five percentiles of the negatives and the positives.

    They and its own `place` run from 0 to 1, and its `effect` from −1 to 1.
    """

    name: str
    value: str
    place: float
    spreads: list[list[float]]
    help: str
    effect: float


class SpreadsBlock(TypedDict):
    """`effect` heads the column of effects, or is empty where there are none."""

    kind: Literal["spreads"]
    rows: list[Spread]
    effect: str


class MessageBlock(TypedDict):
    """A text in pieces, each with its effect from −1 to 1."""

    kind: Literal["message"]
    pieces: list[tuple[str, float]]


class ControlsBlock(TypedDict):
    """The action takes a control's name and its new value.

    They stand in a row, or in a drawer. With "several" they are
    checkboxes that make one choice. `label` names that choice or the drawer.
    """

    kind: Literal["controls"]
    key: str
    controls: list[Control]
    label: str
    layout: Literal["row", "drawer", "several"]


class SourceBlock(TypedDict):
    """A place for a file or for pasted text. The action takes a name, and the bytes in base64."""

    kind: Literal["source"]
    key: str
    mostBytes: int


class SideBySide(TypedDict):
    """Lists of blocks that stand beside each other where there is room."""

    kind: Literal["sideBySide"]
    parts: list[list[Any]]


Block = (
    TextBlock
    | RemarksBlock
    | TableBlock
    | FiguresBlock
    | ProgramBlock
    | ButtonBlock
    | FormBlock
    | CodeBlock
    | CopyBlock
    | PlotBlock
    | SpreadsBlock
    | MessageBlock
    | ControlsBlock
    | SourceBlock
    | SideBySide
)
