"""All that the explorer in Python sends to its player in the browser.

`make lint` writes the same types to static/session/contract.d.ts, and checks the JavaScript against
them. Figures and arrays cross as figures/timeline.py describes.
"""

from typing import Any, Literal, NotRequired, TypedDict

Spot = tuple[float, float]
WhyTab = Literal["line", "program", "ranking"]
# How much of the user's work a scene holds. An "example" is as the gallery or a challenge gives it,
# and "opened" is as a link or a file did. The last two belong to challenges.
SceneKind = Literal["example", "opened", "edited", "drawn", "attempt", "solved"]


class Key(TypedDict):
    """An entry of a plot's legend. It is listed only while the trace that it `shows` is drawn."""

    glyph: str
    colour: str
    text: str
    help: str
    shows: NotRequired[str]


class PlotContent(TypedDict):
    """A figure, with the heading and the legend that the page draws around it.

    `sided` has the heading say which points it is about, and a `square` one is a picture.
    `outside` counts those that the axes do
    not hold, in words, and `whole` is the axes that would. All but `title` may vary in time.
    """

    title: str
    help: str
    legend: list[Any]
    figure: Any
    sided: NotRequired[bool]
    square: NotRequired[bool]
    outside: NotRequired[Any]
    whole: NotRequired[tuple[float, float, float, float]]


class Figure(TypedDict):
    """A number, written out, with its name and what it means."""

    name: str
    value: str
    help: str


class Badge(TypedDict):
    """Which method is running."""

    text: str
    help: str


class Score(TypedDict):
    """What one set of points makes of one stage.

    `change` is from the stage before, and `trend` its sign. Only held-out points have an
    `interval`. `top` has the precision among the best n, by n.
    """

    value: str
    change: str
    trend: int
    interval: str
    numbers: list[Figure]
    top: dict[str, str]
    summary: str


class FilmFrame(TypedDict):
    """One stage. `colour` is its set's, `captures` whether that has members, `removed` an id."""

    colour: str
    captures: bool
    removed: int | None
    scores: list[Score]
    beats: tuple[str, str, str]
    algorithm: tuple[str, str, str]
    aside: NotRequired[str]


class Order(TypedDict):
    """One stage's `Listing`, with `places` as positions in the arrays of its `RankedList`."""

    places: Any
    tied: Any
    accepted: int
    found: int


class RankedList(TypedDict):
    """The points that some stage lists, and each stage's order of them.

    `events` has the first stage to accept each, or -1. `size` and `positives` count all points.
    `names` are the ids that their owner gave them.
    """

    ids: Any
    names: NotRequired[list[str]]
    positive: Any
    events: Any
    orders: list[Order]
    size: int
    positives: int


class Side(TypedDict):
    """The training points or the held-out ones: their name, their task, and their ranking.

    `otherModel` is its ranking of those that it has scored, in one order for all stages.
    """

    name: str
    task: str
    basis: str
    ranking: RankedList
    otherModel: NotRequired[RankedList]


class Contest(TypedDict):
    """Another model against the whole run. `table` has a row of heads first, or is empty.

    `checkable` offers the check on other splits.
    """

    name: str
    checkable: bool
    table: list[list[str]]
    text: str
    help: str


class CutState(TypedDict):
    """The user's own cut, if `kind` is not None, and what the cut comes to at each stage."""

    kind: Literal["budget", "precision", "recall"] | None
    value: float
    counts: list[str]


class OrderScore(TypedDict):
    """What one order of removals earns. Either figure is empty where there is none."""

    name: str
    guaranteed: str
    heldOut: str


class Verdict(TypedDict):
    """The orders compared. `best` is the forced removals that beat greedy most, if any do."""

    scores: list[OrderScore]
    text: str
    help: str
    best: list[tuple[int, int]] | None


class Branch(TypedDict):
    """Removing the negative `id`, which leads to the node `target`.

    `reach` is the best guaranteed part by way of it. `paths` names the orders that take it, and
    `forced` has the (stage, id) pairs that lead there. `ends` tells whether the run stops next.
    """

    id: int
    target: int
    captures: int
    reach: float
    ends: bool
    paths: list[str]
    forced: list[tuple[int, int]]


class Junction(TypedDict):
    """A stage that one of the paths passes through. `folded` counts the branches left out."""

    node: int
    stage: int
    branches: list[Branch]
    folded: int


class ChoiceMap(TypedDict):
    """The junctions by stage, and the names of the paths that are marked."""

    junctions: list[Junction]
    paths: list[str]
    note: str


class Line(TypedDict):
    """``u·z = offset``, where u has this angle. It accepts less, and its margin is 1/scale wide."""

    angle: float
    offset: float
    scale: float


class Turns(TypedDict):
    """A line for each of `Why.degrees` from the program's `angle`. A cost of NaN is forbidden."""

    angle: float
    offset: Any
    scale: Any
    norm: Any
    cost: Any
    captured: Any


class WhyStage(TypedDict):
    """Why one stage came out as it did.

    `shares` pairs a negative's id with its label, and `traces` mark the centre. The margin is that
    of a straight `line`, or else the outline `band`. `anchor` has the two ends of its arrow.
    """

    sentence: str
    cost: float
    norm: float
    captured: int
    anchored: bool
    shares: list[tuple[int, str]]
    traces: list[Any]
    line: NotRequired[Line]
    band: NotRequired[Any]
    anchor: NotRequired[list[Spot]]
    turns: NotRequired[Turns]


class Lateness(TypedDict):
    """For training positives in a plane: the negatives `ahead` of each at the end.

    There are also the `fewest` that any line has ahead, and that line's `weights`.
    """

    ids: Any
    ahead: Any
    fewest: Any
    weights: Any


class Why(TypedDict):
    """The mode Why?. A spot x of the scatter is at ``z = (x − mean) · factor``.

    `areas` shade the scatter by accepting stage. A challenge has the forces, but no `plots`.
    """

    stages: list[WhyStage]
    degrees: Any
    mean: Any
    factor: Any
    keys: list[Key]
    plots: dict[str, PlotContent]
    areas: list[Any]
    ranking: str
    lateness: NotRequired[Lateness]


class Feature(TypedDict):
    """A column of numbers. If they were coded, `words` has those that became 0, 1, ..."""

    name: str
    values: Any
    words: list[str]


class PointTable(TypedDict):
    """The points of both sides, for the table. `names` are their owner's ids, if they have any."""

    digest: str
    ids: Any
    names: list[str]
    positive: Any
    heldOut: Any
    features: list[Feature]
    editable: bool


PointRow = tuple[int | None, list[str], bool, bool]
"""An id unless it is new, the features as typed, whether it is positive, and whether held out."""


class Faces(TypedDict):
    """What the points with these ids look like: the start of their `texts`, or their pictures.

    A picture has the `size` (width, height), and one or three bytes of `pixels` for each place.
    """

    ids: Any
    texts: NotRequired[list[str]]
    pixels: NotRequired[Any]
    size: NotRequired[tuple[int, int]]


class Film(TypedDict):
    """A scene at every stage. Without a fit it has no frames, and a `hint` says why.

    `sides` and each frame's `scores` have the training points first, and the held-out ones if they
    hold a positive. `both` puts the two side by side. `aside` tells whether the frames have asides
    when no drag is under way. `probe` is the stage at which the probe's journey ends. `roomy` is
    whether the axes are much wider than the points need.
    """

    title: str
    caption: str
    frames: list[FilmFrame]
    sides: list[Side]
    plots: dict[str, PlotContent]
    palette: dict[str, str]
    terms: list[tuple[str, str]]
    program: NotRequired[Badge]
    verdict: NotRequired[Verdict]
    map: NotRequired[ChoiceMap]
    warning: NotRequired[str]
    contest: NotRequired[Contest]
    cut: NotRequired[CutState]
    why: NotRequired[Why]
    points: NotRequired[PointTable]
    faces: NotRequired[Faces]
    hint: str | None
    drawable: bool
    both: bool
    aside: bool
    roomy: bool
    forced: int
    probe: int | None


class Control(TypedDict):
    """Something that the user can set. `options` pairs each allowed value with its label.

    A button has no value. `group` names its menu.
    """

    name: str
    label: str
    help: str
    kind: Literal["select", "slider", "switch", "checkbox", "button"]
    group: str
    value: Any
    options: list[tuple[Any, str]]
    enabled: bool
    note: str


class ToolState(TypedDict):
    """What the drawing tools need to know. If only some are `offered`, those are named."""

    canUndo: bool
    canRedo: bool
    colours: dict[str, str]
    offered: NotRequired[list[str]]


class Download(TypedDict):
    """A request that the browser save the plots. Each has its own number."""

    format: Literal["png", "svg"]
    request: int


class ChallengeState(TypedDict):
    """A challenge as it stands. `code` tells it from any other; `lesson` is empty until solved.

    `click` is what a click on a negative does. `onward` names the button that goes on, if any.
    """

    title: str
    task: str
    hint: str
    code: str
    status: str
    solved: bool
    lesson: str
    click: Literal["guess", "force", "nothing"]
    onward: str


class Lit(TypedDict):
    """The points of a `group` that the user has clicked, and a side that holds some of them."""

    group: str
    ids: Any
    side: int


class Inspected(TypedDict):
    """The inspector's open `tab` with its `blocks`, and the open `point` with those of its `card`.

    `problem` says why the last `Use` did nothing.
    """

    tabs: list[str]
    tab: str | None
    blocks: list[Any]
    point: int | None
    card: list[Any]
    lateness: Lateness | None
    problem: str
    lit: Lit | None


class StepOutline(TypedDict):
    """A student's work on a step is kept under its `code`. With `own`, their name counts too."""

    title: str
    code: str
    task: Literal["goal", "number", "choice", "text"] | None
    own: bool


class LessonOutline(TypedDict):
    """A lesson in the list. `name` is its address, and `source` its Markdown if that is offered."""

    name: str
    title: str
    summary: str
    code: str
    source: str
    steps: list[StepOutline]


class TaskState(TypedDict):
    """How a step's task stands with this `answer`. `options`, `reply` and `hint` are safe HTML.

    `several` options may be right.
    """

    question: str
    options: list[str]
    several: bool
    answer: str
    solved: bool
    status: str
    reply: str
    hint: str


class StepState(TypedDict):
    """The step that the `OpenStep` of this `visit` asked for.

    `html` is safe, and each of `numbers` goes into the `data-number` of its position. `parts` are
    to be outlined. While it `conceals`, the explorer shows no figures. If the student has `changed`
    the step, `scene` is the file to keep. `handIn` is the file asked for, until it is saved.
    `verdicts` has each of the `unjudged` answers, and whether it is right.
    """

    visit: int
    html: str
    numbers: list[str]
    parts: list[str]
    why: WhyTab
    turn: int
    verdicts: dict[str, tuple[str, bool]]
    conceals: bool
    changed: bool
    scene: str
    task: TaskState | None
    problem: str
    handIn: str


class Live(TypedDict):
    """What may change while the film does not.

    `cue` changes when Python has set the stage or the side, and `dataset` when the points are
    another set altogether. `stopped` tells whether "resume" has something to do.
    """

    stage: int
    heldOut: bool
    cue: int
    dataset: int
    stopped: bool
    mapOpen: bool
    why: bool
    challenge: ChallengeState | None
    controls: list[Control]
    presentation: bool
    tools: ToolState
    download: Download | None
    inspector: Inspected
    step: NotRequired[StepState]


class Kept(TypedDict):
    """A version of a scene, for the browser to keep in place of the one that it `replaces`.

    `scene` is its file at stage 0, or empty if it is too big for one. All versions of a scene share
    a `lineage`. `challenge` is a code, or empty. `private` marks the user's own data.
    """

    id: str
    lineage: str
    kind: SceneKind
    replaces: str
    title: str
    points: int
    challenge: str
    private: bool
    stage: int
    scene: str
