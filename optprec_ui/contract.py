"""All that crosses between the explorer in Python and its player in the browser.

static/bridge/contract.d.ts holds the same types for the JavaScript. `make contract` writes it
from this file. Arrays cross as `PackedArray`, and are typed arrays on the other side.
"""

from typing import Any, Literal, NotRequired, TypedDict

Spot = tuple[float, float]

# The additions to Plotly's JSON. Every key that starts with a dollar sign is here.

PackedArray = TypedDict(
    "PackedArray",
    {
        "$array": str,  # base64, little-endian
        "kind": Literal["i4", "f4", "f8"],
        "columns": int,  # 0 for one dimension
    },
)
ByStage = TypedDict(
    "ByStage",
    {
        "$stages": list[Any],  # stands for any value: one for each stage, the last lasting on
        "beat": int,  # the beat of a stage at which it changes
    },
)
During = TypedDict(
    "During",
    {
        "$from": Any,  # the first moment at which a trace or label shows, or one for each point
        "$until": Any,  # the first at which it no longer does
    },
)
Tags = TypedDict(
    "Tags",
    {
        "$ids": Any,  # the id of each point of a trace, which can then be pointed at and edited
        "$sets": Any,  # the k of the set S_k that each point or bar belongs to
        "$removable": bool,  # the points are negatives that the user may have removed
        "$whose": str,  # the discriminant that a trace fades with
        "$only": str,  # the discriminant that must be singled out for a trace to show
    },
    total=False,
)


# From Python to the browser.


class Key(TypedDict):
    """An entry of a plot's legend."""

    glyph: str
    colour: str
    text: str
    help: str


class PlotContent(TypedDict):
    """A figure, with the heading and the legend that the page draws around it."""

    title: str
    help: str
    legend: list[Key]
    figure: Any


class Figure(TypedDict):
    """A number, written out, with its name and what it means."""

    name: str
    value: str
    help: str


class Badge(TypedDict):
    """Which method is running."""

    text: str
    help: str


class FilmFrame(TypedDict):
    """One stage. `colour` is its set's, if that is not empty; `removed` is an id."""

    colour: str | None
    removed: int | None
    readout: list[Figure]
    top: dict[str, str]
    summary: str
    beats: tuple[str, str, str]
    algorithm: tuple[str, str, str]
    aside: NotRequired[str]


class Film(TypedDict):
    """A scene at every stage. Without a fit it has no frames, and a `hint` says why.

    `view` changes when the axes come to mean something else. `aside` tells whether the frames have
    asides when no drag is under way. `probe` is the stage at which the probe's journey ends.
    """

    view: str
    frames: list[FilmFrame]
    plots: dict[str, PlotContent]
    program: NotRequired[Badge]
    hint: str | None
    drawable: bool
    aside: bool
    forced: int
    probe: int | None


class Control(TypedDict):
    """Something that the user can set. `options` pairs each allowed value with its label.

    A number's two options are its bounds. A button has no value. `group` names its menu.
    """

    name: str
    label: str
    help: str
    kind: Literal["select", "slider", "switch", "number", "checkbox", "button"]
    group: str
    value: Any
    options: list[tuple[Any, str]]
    enabled: bool
    note: str


class ToolState(TypedDict):
    """What the drawing tools need to know."""

    canUndo: bool
    canRedo: bool
    colours: dict[str, str]


class Download(TypedDict):
    """A request that the browser save the plots. Each has its own number."""

    format: Literal["png", "svg"]
    request: int


class Live(TypedDict):
    """What may change while the film does not. `cue` changes when Python has set the stage."""

    stage: int
    cue: int
    presentation: bool
    tools: ToolState
    download: Download | None


# From the browser to Python.


class Plain(TypedDict):
    """An operation that needs no more than its name."""

    type: Literal["undo", "redo", "unforce", "stop", "resume"]


class SetControl(TypedDict):
    """Give a control one of its values, or press it if it is a button."""

    type: Literal["set"]
    name: str
    value: NotRequired[Any]


class Seek(TypedDict):
    """Have the player show a stage."""

    type: Literal["seek"]
    stage: int


class ReportStage(TypedDict):
    """Tell which stage the player shows. It counts only if `cue` is still the latest."""

    type: Literal["stage"]
    stage: int
    cue: int


class Force(TypedDict):
    """Remove this negative at this stage, instead of the greedy choice."""

    type: Literal["force"]
    stage: int
    id: int


class Preview(TypedDict):
    """Try each support negative of this stage."""

    type: Literal["alternatives"]
    stage: int


class Probe(TypedDict):
    """Pass a spot down the cascade, or take it away."""

    type: Literal["probe"]
    spot: Spot | None


class SavePlots(TypedDict):
    """Have the browser save the plots as a picture."""

    type: Literal["picture"]
    format: Literal["png", "svg"]


class Stroke(TypedDict):
    """A gesture so far. All that share `stroke` are one edit, and a preview is not its last."""

    stroke: str
    preview: NotRequired[bool]


class Add(Stroke):
    type: Literal["add"]
    positive: bool
    spots: list[Spot]


class Move(Stroke):
    type: Literal["move"]
    id: int
    spot: NotRequired[Spot]


class Flip(Stroke):
    type: Literal["flip"]
    id: int


class Erase(Stroke):
    type: Literal["erase"]
    spots: list[Spot]
    radii: Spot


class Clear(Stroke):
    type: Literal["clear"]


Operation = (
    Plain
    | SetControl
    | Seek
    | ReportStage
    | Force
    | Preview
    | Probe
    | SavePlots
    | Add
    | Move
    | Flip
    | Erase
    | Clear
)
