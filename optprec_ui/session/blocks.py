"""The parts that a panel is made of. Their texts are never markup.

A block that the user can work has a `key`, under which its `Panel` holds the action.
"""

from typing import Any, Literal, TypedDict

from .contract import Control, Figure


class TextBlock(TypedDict):
    kind: Literal["text"]
    text: str
    tone: Literal["plain", "note", "problem"]


class RemarksBlock(TypedDict):
    """A list of sentences in small print."""

    kind: Literal["remarks"]
    sentences: list[str]


class TableColumn(TypedDict):
    """`format` is one such as "%.3f" or "%.5g", or empty for values that show as they are."""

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


PointRow = tuple[int | None, list[str], bool, bool]
"""An id unless it is new, the features as typed, whether it is positive, and whether held out."""


class PointsBlock(TypedDict):
    """An editable table. The action takes its rows, and the key changes with the points."""

    kind: Literal["points"]
    key: str
    features: list[str]
    rows: list[PointRow]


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
    | PointsBlock
    | ControlsBlock
    | SourceBlock
    | SideBySide
)
