"""What the browser asks of the explorer. See `contract` for how they are checked."""

from typing import Any, Literal, NotRequired, TypedDict

from .contract import SceneKind, Spot, WhyTab


class Restore(TypedDict):
    """Open a `scene`, which is the text of its file, or else the value of a `link`."""

    type: Literal["restore"]
    scene: NotRequired[str]
    link: NotRequired[str]
    stage: NotRequired[int]
    kind: NotRequired[SceneKind]
    lineage: NotRequired[str]


class Plain(TypedDict):
    """An operation that needs no more than its name. "saved" tells that a hand-in has arrived."""

    type: Literal[
        "undo",
        "redo",
        "unforce",
        "frame",
        "stop",
        "resume",
        "restart",
        "nextChallenge",
        "check",
        "saved",
    ]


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


class Judge(TypedDict):
    """Tell whether the player shows the held-out points' figures."""

    type: Literal["judge"]
    heldOut: bool


class Open(TypedDict):
    """Ask the host for one of its own dialogs or pages. The explorer never sees this."""

    type: Literal["open"]
    dialog: Literal["data", "share", "export", "challenges", "tour"]


class Force(TypedDict):
    """Remove this negative at this stage, instead of the greedy choice."""

    type: Literal["force"]
    stage: int
    id: int


class TakeRoute(TypedDict):
    """Make these the forced removals, as (stage, id) pairs, and show this stage."""

    type: Literal["route"]
    forced: list[tuple[int, int]]
    stage: int


class ShowMap(TypedDict):
    """Open or close the map of choices."""

    type: Literal["map"]
    open: bool


class Guess(TypedDict):
    """Answer a challenge that asks which negative is removed next."""

    type: Literal["guess"]
    id: int


class SetCut(TypedDict):
    """Set the user's own cut, or with no `kind` go back to what the run accepts."""

    type: Literal["cut"]
    kind: Literal["budget", "precision", "recall"] | None
    value: float


class Inspect(TypedDict):
    """Tell which tab of the inspector is open, and which point's card."""

    type: Literal["inspect"]
    tab: str | None
    point: int | None


class Use(TypedDict):
    """Work the block of the inspector or the card that has this key."""

    type: Literal["use"]
    key: str
    values: list[Any]


class Light(TypedDict):
    """Ask for the points behind a count, or with no `group` let go of them."""

    type: Literal["light"]
    group: str | None


class Probe(TypedDict):
    """Pass a spot down the cascade, or take it away."""

    type: Literal["probe"]
    spot: Spot | None


class SavePlots(TypedDict):
    """Have the browser save the plots as a picture."""

    type: Literal["picture"]
    format: Literal["png", "svg"]


class ReportWhy(TypedDict):
    """Tell which tab of Why? is open, and by how many degrees its line is turned, for Share."""

    type: Literal["whyTab"]
    tab: WhyTab
    turn: int


class StepWork(TypedDict):
    """What a student has done in a step: their answer, and the file of the scene if it changed."""

    answer: str
    scene: str


class OpenStep(StepWork):
    """Show a step of a lesson. `visit` rises by far with each, and becomes the view's cue.

    With `reset` it is the step on show, and Undo brings the student's changes back. `unjudged` has,
    by the code of its step, each answer that the student has left before its verdict came.
    """

    type: Literal["step"]
    lesson: str
    index: int
    student: str
    visit: int
    reset: bool
    unjudged: dict[str, str]


class GiveAnswer(TypedDict):
    """Answer the step's task: with a number, a text, or the positions of options such as "0 2"."""

    type: Literal["answer"]
    text: str


class AskHandIn(TypedDict):
    """Ask for the lesson's hand-in. `work` is by the code of each step."""

    type: Literal["handIn"]
    student: str
    work: dict[str, StepWork]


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
    | Restore
    | SetControl
    | Seek
    | ReportStage
    | Judge
    | Force
    | TakeRoute
    | ShowMap
    | Guess
    | SetCut
    | Inspect
    | Use
    | Light
    | Probe
    | SavePlots
    | ReportWhy
    | OpenStep
    | GiveAnswer
    | AskHandIn
    | Add
    | Move
    | Flip
    | Erase
    | Clear
)
